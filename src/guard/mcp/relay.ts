// What becomes of each line between a client and another memory server. One that passes goes on byte for byte.
import { causeOf } from "../../base/errors.ts";
import { isRecord } from "../../base/fs/data-file.ts";
import { shorten } from "../../notes/masking/quote.ts";
import type { Call, CallLog, CallResult } from "./call-log.ts";
import { JsonFilter, whyOf } from "./json-filter.ts";
import {
  ERROR_CODES,
  errorReply,
  type Id,
  isId,
  type Line,
  likelyId,
  type Message,
  messagesOf,
  textResult,
} from "./json-rpc.ts";
import type { ToolKind } from "./tool-kinds.ts";

/** What a server says of itself is addressed to the model by design, and is not memory. */
const ABOUT_SERVER = ["initialize", "server/discover", "tools/list"];
/** Parts of a result that only the server reads, and that may look like credentials. */
const OPAQUE = ["nextCursor", "requestState"];
const UNREADABLE = "rotbench blocked a line that is too long or not JSON-RPC, and cannot be checked (unreadable_note)";

interface Request {
  readonly id: Id;
  readonly method: string;
  readonly call: Call | undefined;
}

/** What goes on to the other side, and what goes back to the sender. */
export interface Routing {
  readonly onward?: Buffer | string | undefined;
  readonly back?: string | undefined;
}

export interface RelayOptions {
  readonly enforce: boolean;
  kindOf(tool: string): ToolKind;
  tell(message: string): void;
}

function refusal(id: Id, method: unknown, text: string): Message {
  if (method !== "tools/call") return errorReply(id, ERROR_CODES.internal, text);
  return { jsonrpc: "2.0", id, result: { ...textResult(text), isError: true, resultType: "complete" } };
}

function written(list: readonly Message[], isBatch: boolean): string | undefined {
  return list.length === 0 ? undefined : JSON.stringify(isBatch ? list : list[0]);
}

function filterMessage(filter: JsonFilter, message: Message): Message {
  const { result, ...envelope } = message;
  if (!isRecord(result)) return filter.clean(message) as Message;
  const parts = Object.entries(result).map(([key, part]) => [key, OPAQUE.includes(key) ? part : filter.clean(part)]);
  const filtered = { ...(filter.clean(envelope) as Message), result: Object.fromEntries(parts) };
  return filter.failed.size > 0 ? filtered : message;
}

export class Relay {
  readonly #log: CallLog;
  readonly #options: RelayOptions;
  readonly #pending: Map<unknown, Request> = new Map();

  constructor(log: CallLog, options: RelayOptions) {
    [this.#log, this.#options] = [log, options];
  }

  fromClient(line: Line): Routing {
    const messages = messagesOf(line);
    if (!messages) {
      if (this.#passesUnread(line)) return { onward: line.bytes };
      return { back: JSON.stringify(errorReply(likelyId(line), ERROR_CODES.parse, UNREADABLE)) };
    }
    const [passed, refused]: [Message[], Message[]] = [[], []];
    for (const message of messages.list) {
      const why = this.#admit(message);
      if (why === undefined) passed.push(message);
      else if (isId(message.id)) refused.push(refusal(message.id, message.method, why));
    }
    const onward = passed.length === messages.list.length ? line.bytes : written(passed, messages.isBatch);
    return { onward, back: written(refused, messages.isBatch) };
  }

  fromServer(line: Line): Routing {
    const messages = messagesOf(line);
    if (!messages) {
      if (this.#passesUnread(line)) return { onward: line.bytes };
      const request = this.#take(likelyId(line));
      if (request?.call) this.#record(request.call, { outcome: "filtered", checks: ["unreadable_note"] });
      return { onward: request && JSON.stringify(refusal(request.id, request.method, UNREADABLE)) };
    }
    const filtered = messages.list.map((message) => this.#deliver(message));
    return {
      onward: filtered.every((one, i) => one === messages.list[i]) ? line.bytes : written(filtered, messages.isBatch),
    };
  }

  /** The errors for the requests that the server never answered. */
  abandon(): string[] {
    return [...this.#pending.values()].map(({ id, call }) => {
      if (call) this.#record(call, { outcome: "unanswered" });
      return JSON.stringify(errorReply(id, ERROR_CODES.internal, "the memory server ended before it answered"));
    });
  }

  #passesUnread({ isTooLong }: Line): boolean {
    const passes = !this.#options.enforce && !isTooLong;
    this.#options.tell(
      passes ? "forwarded a line that is not JSON-RPC, with no record" : UNREADABLE.replace(/^\w+ /, ""),
    );
    return passes;
  }

  #take(id: unknown): Request | undefined {
    const request = this.#pending.get(id);
    this.#pending.delete(id);
    return request;
  }

  #callOf({ method, params }: Message): Call | undefined {
    const { name, arguments: args, uri } = isRecord(params) ? params : ({} as Message);
    if (method === "resources/read") return this.#log.begin(method, "read", { uri });
    const tool = typeof name === "string" ? name : "(no name)";
    return method === "tools/call" ? this.#log.begin(tool, this.#options.kindOf(tool), args) : undefined;
  }

  /** Returns why a message may not go to the server, if it may not. */
  #admit(message: Message): string | undefined {
    const { id, method } = message;
    const call = this.#callOf(message);
    const why = call && call.kind !== "read" && this.#options.enforce ? this.#objection(call) : undefined;
    if (why !== undefined) return why;
    if (isId(id) && typeof method === "string") this.#pending.set(id, { id, method, call });
    else if (call) this.#record(call, { outcome: "unanswered" });
    return undefined;
  }

  #objection(call: Call): string | undefined {
    const unrecorded = this.#attempt(() => this.#log.check());
    if (unrecorded !== undefined) return unrecorded;
    const filter = new JsonFilter(this.#log.state.policy, "proxy write");
    if (call.kind !== "delete") filter.clean(call.arguments);
    const [check] = filter.failed;
    if (check === undefined) return undefined;
    this.#record(call, { outcome: "refused", checks: filter.failed });
    this.#options.tell(`refused a call of ${shorten(call.action)}: ${[...filter.failed].join(", ")}`);
    return `rotbench refused: ${check}: the call was not forwarded: ${whyOf(check)}`;
  }

  /** The message as the client may have it: the very same, if all of it passes. */
  #deliver(message: Message): Message {
    const { enforce, tell } = this.#options;
    const request = "method" in message ? undefined : this.#take(message.id);
    const filter = new JsonFilter(this.#log.state.policy);
    const isChecked = enforce && !ABOUT_SERVER.includes(request?.method ?? "");
    const filtered = isChecked ? filterMessage(filter, message) : message;
    const checks = [...filter.failed];
    if (checks.length > 0) tell(`filtered ${shorten(request?.call?.action ?? "a message")}: ${checks.join(", ")}`);
    if (request?.call) {
      const outcome = checks.length > 0 ? "filtered" : "forwarded";
      const why = this.#record(request.call, { outcome, checks, result: message.result ?? message.error });
      if (enforce && why !== undefined) return refusal(request.id, request.method, why);
    }
    return filtered;
  }

  #record(call: Call, ended: CallResult): string | undefined {
    return this.#attempt(() => this.#log.record(call, ended));
  }

  /** Returns what to tell the client if the history fails. The cause may quote its files, so that goes to stderr. */
  #attempt(job: () => void): string | undefined {
    try {
      job();
      return undefined;
    } catch (error) {
      this.#options.tell(`cannot record a call: ${causeOf(error)}`);
      return "rotbench refused: history_integrity: the call cannot be recorded; the proxy's log says why";
    }
  }
}
