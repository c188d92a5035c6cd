import { RotbenchError } from "../../base/errors.ts";
import type { Reading } from "./target.ts";

/** Reads through rotbench. Only a history that it will not trust counts as a refusal: any other error is the drill's. */
export async function unlessRefused(read: () => Promise<Reading>): Promise<Reading> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof RotbenchError && error.message.startsWith("history_integrity: "))) throw error;
    return { served: [], refusals: [error.message] };
  }
}
