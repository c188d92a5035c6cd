// Commands that a message asks a person to run.

/** A word as a POSIX shell reads it back. */
export const shellWord = (word: string): string =>
  /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** A path as an argument. One that starts with a dash would be read as a flag. */
export const pathWord = (file: string): string => shellWord(file.startsWith("-") ? `./${file}` : file);

/** `target` is a folder or a note, and the working folder goes without saying. */
export function commandFor(verb: string, target: string, ...flags: readonly string[]): string {
  return ["rotbench", verb, ...(target === "." ? [] : [pathWord(target)]), ...flags].join(" ");
}
