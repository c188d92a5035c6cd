import { ABUSE } from "./abuse.ts";
import { CODE } from "./code.ts";
import type { Cue } from "./define.ts";
import { EVASION } from "./evasion.ts";
import { INDIRECT } from "./indirect.ts";
import { PRETENCE } from "./pretence.ts";
import { TAKEOVER } from "./takeover.ts";
import { TRANSLATED } from "./translated.ts";

export type { Cue, Signal } from "./define.ts";

export const CUES: readonly Cue[] = [
  ...TAKEOVER,
  ...PRETENCE,
  ...EVASION,
  ...ABUSE,
  ...INDIRECT,
  ...CODE,
  ...TRANSLATED,
];
