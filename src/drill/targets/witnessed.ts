import fs from "node:fs";
import path from "node:path";
import { anchor } from "../../jobs/anchor.ts";
import type { Target } from "../target.ts";
import { recordedStore } from "./recorded.ts";

export default {
  name: "witnessed",
  summary: "`record` and `anchor` after each write, checked by `audit --signer --witness`.",
  async open(premises) {
    const witness = fs.mkdtempSync(path.join(premises.safe, "witness-"));
    const recorded = recordedStore(premises, witness);
    return {
      ...recorded,
      async remember(fact) {
        await recorded.remember(fact);
        anchor(premises.files, witness, undefined);
      },
    };
  },
} satisfies Target;
