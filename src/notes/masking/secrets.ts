import { findSecrets, type Secret } from "./find-secrets.ts";
import { type Fact, memo, type Note } from "../note.ts";

export const secrets: Fact<readonly Secret[]> = memo(({ text }) => findSecrets(text));

export function holdsSecret(note: Note): boolean {
  return secrets(note).length > 0;
}
