import { detached } from "./span.ts";

const MAX_KEYS = 20_000;

/** A cache of results by key. It is emptied when full, so its memory is bounded. */
export class Memo<T> {
  readonly #known: Map<string, T> = new Map();

  get(key: string, derive: (key: string) => T): T {
    const known = this.#known.get(key);
    if (known !== undefined || this.#known.has(key)) return known as T;
    if (this.#known.size >= MAX_KEYS) this.#known.clear();
    const own = detached(key);
    const value = derive(own);
    this.#known.set(own, value);
    return value;
  }
}
