// The SDK's own stdio transport drops the requests in flight when stdin ends, and closes on one long line.
import { setImmediate } from "node:timers/promises";
import type { JSONRPCMessage, Transport } from "@modelcontextprotocol/server";
import { load } from "../../base/lazy.ts";
import { type Line, linesOf, type Stdio, sendLine } from "./lines.ts";
import { ERROR_CODES, errorReply, likelyId } from "./messages.ts";

export const sdk = (): typeof import("@modelcontextprotocol/server") => load("@modelcontextprotocol/server");

/** Nothing closes it: the process ends when stdin has, and nothing is left to answer. */
export class PatientTransport implements Transport {
  onmessage?: Transport["onmessage"];
  readonly #stdio: Stdio;

  constructor(stdio: Stdio) {
    this.#stdio = stdio;
  }

  async start(): Promise<void> {}

  async close(): Promise<void> {}

  send(message: object): Promise<void> {
    return sendLine(this.#stdio.output, JSON.stringify(message));
  }

  /** Delivers each line, to the end of the input. */
  async listen(): Promise<void> {
    for await (const line of linesOf(this.#stdio.input)) {
      const message = await this.#read(line);
      if (message) this.onmessage?.(message);
      // No tool waits for I/O, so one turn of the loop keeps calls in the order in which they were sent.
      await setImmediate();
    }
  }

  async #read(line: Line): Promise<JSONRPCMessage | undefined> {
    try {
      return sdk().deserializeMessage(line.isTooLong ? "" : line.bytes.toString());
    } catch (error) {
      const code = (error as Error).name === "SyntaxError" ? ERROR_CODES.parse : ERROR_CODES.invalid;
      const why = line.isTooLong ? "the line is too long" : "the line is not a JSON-RPC message";
      await this.send(errorReply(likelyId(line), code, why));
      return undefined;
    }
  }
}
