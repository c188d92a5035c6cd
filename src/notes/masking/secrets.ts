import { type Fact, memo, type Note } from "../note.ts";
import { findSecrets, type Secret } from "./find-secrets.ts";

export const secrets: Fact<readonly Secret[]> = memo(({ text }) => findSecrets(text));

export function holdsSecret(note: Note): boolean {
  return secrets(note).length > 0;
}
