/** Why a check could not run, and what would let it. */
export interface Obstacle {
  readonly reason: string;
  /** Follows the words "To run it, ". */
  readonly cure: string;
}

/** Why a check did not run. A plain string says that there was nothing for it to check. */
export type WhyNotRun = string | Obstacle;
