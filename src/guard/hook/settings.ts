// Our entries in a settings file of Claude Code. A text of `undefined` stands for no file.
import type { JSONPath } from "jsonc-parser";
import { RotbenchError } from "../../base/errors.ts";
import { isRecord } from "../../base/fs/data-file.ts";
import { WRITING_TOOLS } from "./event.ts";
import { appended, removed } from "./json-text.ts";

const MATCHERS: Readonly<Record<string, string | undefined>> = {
  SessionStart: undefined,
  UserPromptSubmit: undefined,
  PreToolUse: ["Read", ...WRITING_TOOLS, "NotebookEdit", "Grep", "Glob", "Bash"].join("|"),
  PostToolUse: WRITING_TOOLS.join("|"),
};

/** The comment that marks a command as ours. It lists what was there but empty, which `uninstall` must leave. */
const MARK = / # rotbench hook(?:, into empty ([\w ]+))?$/;

type Groups = readonly unknown[];
interface Settings {
  readonly hooks?: Readonly<Record<string, Groups>>;
}

const parse = (text: string): Settings => JSON.parse(text.trim() || "{}");
const handlersOf = (group: unknown): Groups => (isRecord(group) && Array.isArray(group.hooks) ? group.hooks : []);
const isEmpty = (value: object | undefined): boolean => value !== undefined && Object.keys(value).length === 0;

export function requireSound(text: string, file: string): void {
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

function ours(text: string): { event: string; group: number; at: number; command: string }[] {
  return Object.entries(parse(text).hooks ?? {}).flatMap(([event, groups]) =>
    (Array.isArray(groups) ? groups : []).flatMap((entry, group) =>
      handlersOf(entry).flatMap((handler, at) =>
        isRecord(handler) && typeof handler.command === "string" && MARK.test(handler.command)
          ? { event, group, at, command: handler.command }
          : [],
      ),
    ),
  );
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
    present.some((entry) => entry.event === event && entry.command.replace(MARK, "") === run);
  if (original !== undefined && present.length === events.length && events.every(isCurrent)) return original;

  const bare = withoutHook(original);
  const settings = bare === undefined ? undefined : parse(bare);
  const places = {
    settings,
    hooks: settings?.hooks,
    ...Object.fromEntries(events.map((event) => [event, settings?.hooks?.[event]])),
  };
  const empty = Object.entries(places).flatMap(([name, value]) => (isEmpty(value) ? name : []));
  const command = `${run} # rotbench hook${empty.length > 0 ? `, into empty ${empty.join(" ")}` : ""}`;
  let text = bare?.trim() ? bare : "{}\n";
  if (!settings?.hooks) text = appended(text, [], "hooks", {});
  for (const [event, matcher] of Object.entries(MATCHERS)) {
    const group = { matcher, hooks: [{ type: "command", command }] };
    text = settings?.hooks?.[event]
      ? appended(text, ["hooks", event], undefined, group)
      : appended(text, ["hooks"], event, [group]);
  }
  return text;
}
