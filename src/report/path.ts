import { printable } from "../base/escape.ts";
import { maskSecrets } from "../notes/masking/mask-secrets.ts";

/** The engine masks what a finding says. It leaves paths whole, because waivers and the score go by them. */
export function shownPath(path: string): string {
  return printable(maskSecrets(path));
}
