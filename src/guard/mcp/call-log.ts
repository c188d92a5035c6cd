import fs from "node:fs";
import path from "node:path";
import type { GuardOptions } from "../../api.ts";
import { digest } from "../../base/digest.ts";
import { ioError, RotbenchError } from "../../base/errors.ts";
import { Folder } from "../../base/fs/folder.ts";
import { realFolder } from "../../base/fs/real-path.ts";
import { isMarkdown } from "../../base/paths.ts";
import { createKey, readSeed, writerKeyPath } from "../../integrity/keys.ts";
import { DataDir } from "../../integrity/log/data-dir.ts";
import { stateFolder } from "../../integrity/log/pin.ts";
import { signerOf } from "../../integrity/log/signer.ts";
import { Writer } from "../../integrity/log/writer.ts";
import { shorten } from "../../notes/masking/quote.ts";
import { isWorthEntering } from "../../repo/repository.ts";
import { Gate } from "../gate.ts";
import { automaticWriter } from "../recorder.ts";
import { Sieve } from "./sieve.ts";
import type { ToolKind } from "./tool-kinds.ts";

const MAX_PARENTS = 1000;
/** A server may return its whole memory on every read. */
const MAX_KEPT_CHARACTERS = 1 << 18;

export interface Call {
  readonly action: string;
  readonly kind: ToolKind;
  readonly arguments: unknown;
  /** The reads that had been answered when the call was made. */
  readonly parents: readonly number[];
}

/** schema/proxy-call.schema.json describes each key. */
export interface Ending {
  readonly outcome: "forwarded" | "refused" | "filtered" | "unanswered";
  readonly checks?: Iterable<string>;
  readonly result?: unknown;
}

function kept(value: unknown): unknown {
  const masked = new Sieve().sift(value);
  const json = JSON.stringify(masked) ?? "";
  return json.length > MAX_KEPT_CHARACTERS ? json.slice(0, MAX_KEPT_CHARACTERS) : masked;
}

function ensureKey(file: string): string {
  try {
    if (!fs.existsSync(file)) createKey(file);
  } catch (error) {
    // A host starts its servers together, and another may have made the key.
    if (!fs.existsSync(file)) throw error;
  }
  return file;
}

/** One folder for each command and key, so that a new key never meets a history that it cannot add to. */
function ownFolder(command: readonly string[], keyFile: string): string {
  const proxies = path.join(stateFolder(), "proxy");
  return path.join(proxies, digest(JSON.stringify([signerOf(readSeed(ensureKey(keyFile), proxies)).key, command])));
}

function startHistory({ site }: Gate, keyFile: string): void {
  // The notes would all count as unrecorded, and their owner could never record them.
  if (new Folder(site.root, isWorthEntering).files.some(isMarkdown))
    throw new RotbenchError(
      `${site.name} holds notes but no history; run \`rotbench record\` and \`rotbench enrol\` there, or name an empty folder`,
    );
  const signer = signerOf(readSeed(ensureKey(keyFile), site.root));
  new Writer(new DataDir(site), signer, () => undefined, signer.key).append(({ steps }) => ({
    drafts: steps.length === 0 ? [{ op: "start", covers: "folder" }] : [],
  }));
}

export class CallLog {
  readonly gate: Gate;
  readonly #writer: Writer;
  readonly #actor: string;
  #reads: readonly number[] = [];

  /** Opens the history in `dir`, or in a folder of our own, and starts it if need be. */
  constructor(dir: string | undefined, command: readonly string[], options: GuardOptions) {
    const { key = writerKeyPath(), actor = "agent" } = options;
    const name = dir ?? ownFolder(command, key);
    try {
      fs.mkdirSync(name, { recursive: true, mode: 0o700 });
    } catch (error) {
      throw ioError("make the folder", name, error);
    }
    this.gate = new Gate({ name, root: realFolder(name) }, options);
    if (!this.gate.history) startHistory(this.gate, key);
    this.gate.refresh();
    [this.#writer, this.#actor] = [automaticWriter(this.gate, key), actor];
  }

  begin(action: string, kind: ToolKind, args: unknown): Call {
    return { action, kind, arguments: args ?? {}, parents: kind === "read" ? [] : this.#reads };
  }

  /** Throws if a call could not be recorded now. */
  check(): void {
    this.gate.refresh();
    this.#writer.append(() => ({ drafts: [] }));
  }

  record({ action, kind, arguments: args, parents }: Call, { outcome, checks = [], result }: Ending): void {
    const attached = { version: 1, kind, outcome, checks: [...checks], arguments: kept(args), result: kept(result) };
    const [step] = this.#writer.append(() => ({
      drafts: [
        {
          op: "event",
          action: shorten(action, 200),
          actor: this.#actor,
          derivedFrom: parents.length > 0 ? parents : undefined,
          attached: Buffer.from(JSON.stringify(attached)),
        },
      ],
    }));
    if (step && result !== undefined && (kind === "read" || kind === "both"))
      this.#reads = [...this.#reads, step.entry.seq].slice(-MAX_PARENTS);
  }
}
