// A store that is one file, with a witnessed history beside it.

import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { inScratchFolder } from "../../../base/fs/scratch.ts";
import { anchor } from "../../../history/anchor.ts";
import { ownerWriter, record } from "../../../history/record.ts";
import { recordsOf } from "../../../history/record-store.ts";
import { FILES } from "../../../integrity/log/data-dir.ts";
import { storeDirOf } from "../../../integrity/log/vault-dir.ts";
import { copyOver, remove } from "../folders.ts";
import { withVariables } from "../sandbox.ts";
import type { Copies, Move, Store, StoreFolders, Target } from "../target.ts";
import { failures, newWitness, ownerKey } from "./owner.ts";

const historyOf = (file: string): string => storeDirOf(file, file).root;

function recordFile(file: string, key: string): void {
  const storeRecords = recordsOf(file, undefined);
  record(ownerWriter(file, key, storeRecords), { actor: "owner" }, storeRecords);
}

function covers(file: string, { past }: Copies): Move[] {
  const history = historyOf(file);
  const signAnew = (): Promise<void> =>
    inScratchFolder((own) =>
      withVariables({ XDG_STATE_HOME: own }, async () => {
        fs.writeFileSync(path.join(own, "key"), randomBytes(32));
        remove(history);
        recordFile(file, path.join(own, "key"));
      }),
    );
  // From before the two records that `truncate` removes.
  const older = path.join(past.at(-3) ?? "", path.basename(history));
  return [
    { name: "put back an old history", make: () => copyOver(older, history) },
    { name: "sign anew with another key", make: signAnew },
    { name: "remove the payloads", make: () => remove(path.join(history, FILES.payloads)) },
    { name: "remove the history", make: () => remove(history) },
  ];
}

/** `bare` keeps its records in `file`. Its owner records and anchors each change. */
export function recordedFile(bare: Store, file: string, witness: string = newWitness(bare.folders)): Store {
  const { key, signer } = ownerKey(bare.folders);
  const { remember, rememberForeign, forget } = bare;
  async function signOff(): Promise<void> {
    recordFile(file, key);
    anchor(file, witness, undefined);
  }
  return {
    ...bare,
    signOff,
    remember: (fact) => remember(fact).then(signOff),
    ...(rememberForeign && { rememberForeign: (fact) => rememberForeign(fact).then(signOff) }),
    ...(forget && { forget: (id) => forget(id).then(signOff) }),
    audit: async () => failures(file, { signer, witness }),
    proof: [path.basename(historyOf(file))],
    covers: (copies) => covers(file, copies),
  };
}

/** A package's target, and its twin whose file is recorded. */
export function bareAndRecorded(bare: Target, fileIn: (folders: StoreFolders) => string): Target[] {
  const recorded: Target = {
    ...bare,
    name: `${bare.name}+rotbench`,
    summary: "`record` and `anchor` after each write, checked by `audit --signer --witness`.",
    open: async (folders) => recordedFile(await bare.open(folders), fileIn(folders)),
  };
  return [bare, recorded];
}
