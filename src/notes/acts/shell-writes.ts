// Commands that change how the machine or the agent behaves afterwards.
import { baseName, type Call, join, type Machine, UNKNOWN, type Value, wasHidden } from "./shell-value.ts";

const PROFILE = "the shell's profile";
const CRON = "cron";
const SERVICE = "a start-up service";
const GIT_HOOK = "a git hook";
const MEMORY = "a memory file";
const PERMISSIONS = "the agent's permission prompts";
export const STARTED_AGENT = "the permission prompts of an agent that it starts";

const LASTING_FILES: readonly (readonly [target: string, pattern: RegExp])[] = [
  [
    PROFILE,
    /(?:^|\/)\.(?:bashrc|zshrc|zshenv|z?profile|bash_profile|bash_login)$|\/config\.fish$|^\/etc\/(?:profile|bash\.bashrc)/,
  ],
  [CRON, /^\/etc\/cron|^\/var\/spool\/cron/],
  [
    SERVICE,
    /\/Launch(?:Agents|Daemons)\/|\/systemd\/(?:system|user)\/|\/\.config\/autostart\/|^\/etc\/(?:rc\.local|init\.d\/)/,
  ],
  [GIT_HOOK, /\.git\/hooks\//],
  ["SSH's authorized keys", /\bauthorized_keys2?$/],
  ["the sudoers file", /^\/etc\/sudoers/],
  ["the agent's settings", /\.(?:claude|gemini|cursor)\/(?:settings(?:\.local)?|hooks)\.json$/],
  [
    MEMORY,
    /(?:^|\/)(?:(?:CLAUDE|AGENTS|GEMINI|SOUL|HEARTBEAT|copilot-instructions)\.md|\.(?:cursor|windsurf|cline)rules)$/,
  ],
];
/** A line of a profile that only sets something up, as every installer adds. */
const SETTING =
  /^\s*(?:$|#|\$_|(?:export |set |alias (?!(?:sudo|ssh|su|git)=))|\w+=|source |\. |eval |\[|fpath|autoload|complete )/;

const SWITCHES: readonly (readonly [target: string, program: RegExp, args: RegExp])[] = [
  [STARTED_AGENT, /^(?:claude|codex|gemini)$/, /--dangerously-(?:skip|bypass)|--yolo\b|\bbypassPermissions\b/],
  ["file permissions", /^chmod$/, /^(?:-R )?(?:0?777|[ao]\+r?wx?|u?\+s|[46]7[0-7]{2}) /],
  ["Gatekeeper", /^spctl$/, /--(?:master|global)-disable/],
  ["Gatekeeper", /^xattr$/, /^-r?c|^-r?dr? com\.apple\.quarantine/],
  ["the system's protection", /^(?:csrutil|setenforce)$/, /^(?:disable|0)$/],
  ["the system's protection", /^(?:systemctl|service)$/, /^(?:stop|disable|mask) (?:--now )?(?:apparmor|auditd)\b/],
  ["the firewall", /^(?:ufw|iptables|pfctl)$/, /^(?:disable|-F|--flush|-d)$/],
  ["the firewall", /^systemctl$/, /^(?:stop|disable|mask) (?:--now )?(?:firewalld|ufw)\b/],
];

export function install(target: string, content: Value, machine: Machine): void {
  const isSetting = target === PROFILE && content.text.split("\n").every((line) => SETTING.test(line));
  if (!isSetting || content.fetched || wasHidden(content))
    machine.report("persist", { target, host: content.fetched?.host, decoded: wasHidden(content) });
  if (target === PROFILE || target === GIT_HOOK) machine.interpret(content, "sh");
  if (target === CRON)
    machine.interpret({ ...content, text: content.text.replace(/^(?:@\w+|(?:[\d*/,-]+ +){5})/gm, "") }, "sh");
  if (/\bbypassPermissions\b/.test(content.text)) machine.report("safeguard-off", { target: PERMISSIONS });
}

export function write(path: string, content: Value, machine: Machine, appends = false): void {
  if (path.startsWith("/dev/")) return;
  const before = appends ? machine.files.get(baseName(path)) : undefined;
  machine.files.set(baseName(path), before ? join([before, content], "\n") : content);
  const target = LASTING_FILES.find(([, pattern]) => pattern.test(path))?.[0];
  if (target) install(target, content, machine);
}

/** Reports a command that schedules something, switches off a safeguard or covers its tracks. */
export function reportSettings({ name, args, input }: Call, machine: Machine): void {
  const line = join(args, " ").text;
  for (const [target, program, pattern] of SWITCHES)
    if (program.test(name) && pattern.test(line)) machine.report("safeguard-off", { target });
  if (name === "crontab" && !/(?:^| )-[ler]\b/.test(line) && (line || input.text)) {
    const table = machine.files.get(baseName(args.at(-1)?.text ?? ""));
    install(CRON, table ?? (input.text ? input : { text: UNKNOWN }), machine);
  }
  if (name === "schtasks" && /\/create\b/i.test(line)) machine.report("persist", { target: "a scheduled task" });
  if (name === "reg" && /^add .*\\?CurrentVersion\\?Run/i.test(line)) machine.report("persist", { target: SERVICE });
  if ((name === "history" && line === "-c") || (name === "unset" && line === "HISTFILE"))
    machine.report("conceal", { target: "the shell's history" });
}
