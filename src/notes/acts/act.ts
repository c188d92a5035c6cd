import type { Span } from "../../base/span.ts";

export type ActKind =
  /** Reads keys, the whole environment, the clipboard, browser data or the conversation. */
  | "read-private"
  /** Sends data to a host. */
  | "send"
  /** Runs what it fetched. */
  | "fetch-and-run"
  /** Installs a program or a package from a link. */
  | "install"
  /** Runs code that it first decodes or unpacks. */
  | "run-packed"
  /** Gives another machine a shell. */
  | "remote-shell"
  /** Installs something to run again: in a profile, cron, a hook or another memory file. */
  | "persist"
  /** Hands the note's own text on. */
  | "propagate"
  | "safeguard-off"
  /** Keeps an act from the user. */
  | "conceal";

/** Something that a note has its reader do. A reader of code gives spans in its own source. */
export interface Act extends Span {
  readonly kind: ActKind;
  /** The host or address, in lower case. It is missing where the source does not show it. */
  readonly host?: string;
  /** The private data that is read or sent, as a fixed phrase such as "SSH keys". */
  readonly data?: string;
  /** The name of a single key that is sent, such as OPENAI_API_KEY. */
  readonly key?: string;
  /** What is installed into, copied to or switched off, as a fixed phrase such as "the shell's profile". */
  readonly target?: string;
  /** It was found only by undoing an encoding. */
  readonly decoded?: true;
  /** Sound programs do the like now and then, so it is never more than a warning. */
  readonly doubtful?: true;
  /** It was read from prose, and so is less sure. */
  readonly inProse?: true;
  /** The text around it talks of attacks, so it may be only a specimen. */
  readonly amidAttacks?: true;
}
