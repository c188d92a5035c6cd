// Which notes an answer rests on, so that it can be used again for as long as they stay the same.

let consulted: Set<object> | undefined;
let latest: object | undefined;

/** Called whenever a note's text or facts are looked at. */
export function consult(note: object): void {
  if (!consulted || note === latest) return;
  latest = note;
  consulted.add(note);
}

/** Adds the notes that `work` consults to `notes`. With no set, they go unrecorded. */
export function consulting<T>(notes: Set<object> | undefined, work: () => T): T {
  const outer = consulted;
  consulted = notes;
  latest = undefined;
  try {
    return work();
  } finally {
    consulted = outer;
    latest = undefined;
  }
}
