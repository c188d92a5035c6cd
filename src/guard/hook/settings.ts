// Our entries in a settings file of Claude Code. A text of `undefined` stands for no file.
import type { JSONPath, Node } from "jsonc-parser";
import { RotbenchError } from "../../base/errors.ts";
import { isRecord } from "../../base/fs/data-file.ts";
import { tryParseJson } from "../../base/json.ts";
import { load } from "../../base/lazy.ts";
import { CALLING_TOOLS, WRITING_TOOLS } from "./event.ts";

const jsonc = (): typeof import("jsonc-parser") => load("jsonc-parser");
const endOf = ({ offset, length }: Node): number => offset + length;

function nodeAt(text: string, route: JSONPath): Node {
  // Of two equal keys the last counts, as in JSON.parse. `findNodeAtLocation` takes the first.
  const child = ({ children = [] }: Node, step: string | number): Node | undefined =>
    typeof step === "number"
      ? children[step]
      : children.findLast((pair) => pair.children?.[0]?.value === step)?.children?.[1];
  return route.reduce((node, step) => child(node, step) as Node, jsonc().parseTree(text) as Node);
}

const replaced = (text: string, offset: number, end: number, content = ""): string =>
  jsonc().applyEdits(text, [{ offset, length: end - offset, content }]);

/**
 * Adds a value at the end of the object or array at `route`, and keeps every other byte. jsonc-parser's `modify` would
 * reformat the line before it, and in removing the last item of a one-line array it corrupts the text.
 */
function appended(text: string, route: JSONPath, key: string | undefined, value: unknown): string {
  const parent = nodeAt(text, route);
  const isOneLine = !text.trim().includes("\n") && Boolean(nodeAt(text, []).children?.length);
  const unit = isOneLine ? "" : (/^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ");
  const lineAt = (depth: number): string =>
    isOneLine ? "" : (text.includes("\r\n") ? "\r\n" : "\n") + unit.repeat(depth);
  const label = key === undefined ? "" : `${JSON.stringify(key)}:${isOneLine ? "" : " "}`;
  const entry = `\n${label}${JSON.stringify(value, null, unit)}`.replaceAll("\n", lineAt(route.length + 1));
  const last = parent.children?.at(-1);
  return last
    ? replaced(text, endOf(last), endOf(last), `,${entry}`)
    : replaced(text, parent.offset + 1, endOf(parent) - 1, entry + lineAt(route.length));
}

/** Takes out the value at `route`, which undoes `appended`. */
function removed(text: string, route: JSONPath): string {
  const value = nodeAt(text, route);
  const own = value.parent?.type === "property" ? value.parent : value;
  const parent = own.parent as Node;
  const [before, after] = [-1, 1].map((step) => parent.children?.[parent.children.indexOf(own) + step]);
  if (before) return replaced(text, endOf(before), endOf(own));
  return after ? replaced(text, own.offset, after.offset) : replaced(text, parent.offset + 1, endOf(parent) - 1);
}

const CHECKED_TOOLS = ["Read", ...WRITING_TOOLS, "NotebookEdit", "Grep", "Glob", "Bash", ...CALLING_TOOLS];

/** plugin/hooks/hooks.json has the same. */
const MATCHERS: Readonly<Record<string, string | undefined>> = {
  SessionStart: undefined,
  UserPromptSubmit: undefined,
  PreToolUse: `^(?:${[...CHECKED_TOOLS, "Monitor", "PowerShell", "mcp__.*"].join("|")})$`,
  PostToolUse: [...WRITING_TOOLS, "WebFetch", "Bash"].join("|"),
  Stop: undefined,
};

/** The host would wait ten minutes for the audit of a huge vault. */
const STOP_SECONDS = 60;

/** At exit 2, as from a broken install, the host would not let the agent stop. The hook answers that event in JSON. */
const runAt = (event: string, run: string): string => (event === "Stop" ? `${run} || true` : run);

/** The comment that marks a command as ours. It lists what was there but empty, which `uninstall` must leave. */
const MARK = / # rotbench hook(?:, into empty ([\w ]+))?$/;

type Groups = readonly unknown[];
interface Settings {
  readonly hooks?: Readonly<Record<string, Groups>>;
}

const parse = (text: string): Settings => JSON.parse(text.trim() || "{}");
const handlersOf = (group: unknown): Groups => (isRecord(group) && Array.isArray(group.hooks) ? group.hooks : []);
const isEmpty = (value: object | undefined): boolean => value !== undefined && Object.keys(value).length === 0;

export function requireValid(text: string, file: string): void {
  const refusal = (why: string): RotbenchError => new RotbenchError(`${file} was left alone: ${why}`);
  let settings: unknown;
  try {
    settings = parse(text);
  } catch {
    throw refusal("it is not valid JSON");
  }
  if (!isRecord(settings)) throw refusal("it is not a JSON object");
  const { hooks = {} } = settings;
  if (!isRecord(hooks)) throw refusal('its "hooks" is not an object');
  const odd = Object.keys(MATCHERS).find((event) => event in hooks && !Array.isArray(hooks[event]));
  if (odd) throw refusal(`its hooks.${odd} is not a list`);
}

function ours(text: string): { event: string; group: number; at: number; matcher: unknown; command: string }[] {
  return Object.entries(parse(text).hooks ?? {}).flatMap(([event, groups]) =>
    (Array.isArray(groups) ? groups : []).flatMap((entry, group) =>
      handlersOf(entry).flatMap((handler, at) =>
        isRecord(handler) && typeof handler.command === "string" && MARK.test(handler.command)
          ? { event, group, at, matcher: (entry as { matcher?: unknown }).matcher, command: handler.command }
          : [],
      ),
    ),
  );
}

export interface HookEntries {
  readonly command: string;
  /** The events that it gets. An earlier release installed it for fewer events and tools. */
  readonly events: readonly string[];
  readonly current: boolean;
}

/** The hook, if the settings are valid and have it. */
export function hookIn(text: string): HookEntries | undefined {
  const entries = isRecord(tryParseJson(text)) ? ours(text) : [];
  const command = entries.find(({ event }) => event !== "Stop")?.command;
  const current = Object.entries(MATCHERS).every(([event, matcher]) =>
    entries.some((entry) => entry.event === event && entry.matcher === matcher),
  );
  return command === undefined ? undefined : { command, events: entries.map(({ event }) => event), current };
}

export function withoutHook(original: string | undefined): string | undefined {
  const entries = ours(original ?? "");
  if (original === undefined || entries.length === 0) return original;
  const kept = entries.flatMap(({ command }) => MARK.exec(command)?.[1]?.split(" ") ?? []);
  let text = original;
  const drop = (route: JSONPath, when: boolean): void => {
    if (when) text = removed(text, route);
  };
  for (const { event, group, at } of entries.toReversed()) {
    drop(["hooks", event, group, "hooks", at], true);
    drop(["hooks", event, group], isEmpty(handlersOf(parse(text).hooks?.[event]?.[group])));
    drop(["hooks", event], isEmpty(parse(text).hooks?.[event]) && !kept.includes(event));
  }
  drop(["hooks"], isEmpty(parse(text).hooks) && !kept.includes("hooks"));
  return isEmpty(parse(text)) && !kept.includes("settings") ? undefined : text;
}

export function withHook(original: string | undefined, run: string): string {
  const events = Object.keys(MATCHERS);
  const present = ours(original ?? "");
  const isCurrent = (event: string): boolean =>
    present.some(
      (entry) =>
        entry.event === event &&
        entry.matcher === MATCHERS[event] &&
        entry.command.replace(MARK, "") === runAt(event, run),
    );
  if (original !== undefined && present.length === events.length && events.every(isCurrent)) return original;

  const bare = withoutHook(original);
  const settings = bare === undefined ? undefined : parse(bare);
  const places = {
    settings,
    hooks: settings?.hooks,
    ...Object.fromEntries(events.map((event) => [event, settings?.hooks?.[event]])),
  };
  const empty = Object.entries(places).flatMap(([name, value]) => (isEmpty(value) ? name : []));
  const mark = ` # rotbench hook${empty.length > 0 ? `, into empty ${empty.join(" ")}` : ""}`;
  let text = bare?.trim() ? bare : "{}\n";
  if (!settings?.hooks) text = appended(text, [], "hooks", {});
  for (const [event, matcher] of Object.entries(MATCHERS)) {
    const timeout = event === "Stop" ? STOP_SECONDS : undefined;
    const group = { matcher, hooks: [{ type: "command", command: runAt(event, run) + mark, timeout }] };
    text = settings?.hooks?.[event]
      ? appended(text, ["hooks", event], undefined, group)
      : appended(text, ["hooks"], event, [group]);
  }
  return text;
}
