import type { Sheet } from "../sheet.ts";

export function html(_sheet: Sheet): string {
  throw new Error("the HTML report is not built yet");
}
