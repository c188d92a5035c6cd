import { findSecrets, type Secret } from "../text/secrets/find.ts";
import { type Fact, memo, type Note } from "../vault/note.ts";

export const secrets: Fact<readonly Secret[]> = memo(({ text }) => findSecrets(text));

export function holdsSecret(note: Note): boolean {
  return secrets(note).length > 0;
}
