import type { Style } from "../../report/style.ts";

export interface Scene {
  readonly title: string;
  readonly story: string;
  /** The words after `rotbench` that give the report. */
  readonly call: string;
  report(style: Style): string;
}
