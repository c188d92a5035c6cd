// The reads that the hook does not check as they happen. Keeping track of them never stands in the user's way.
import { alwaysLoaded } from "../always-loaded.ts";
import { stringsIn } from "../call.ts";
import { calledAtPrompt } from "../called.ts";
import type { HookEvent } from "../event.ts";
import { locationOf } from "../host-files.ts";
import type { Vaults } from "../vaults.ts";
import { readsOf } from "./commands.ts";
import { addToJournal, notesAsInputs, orNone } from "./journal.ts";
import { pageInput } from "./pages.ts";

export function journalPrompt(event: HookEvent, vaults: Vaults): void {
  const loaded = orNone(() => notesAsInputs(alwaysLoaded(vaults)));
  const called = orNone(() => notesAsInputs(calledAtPrompt(vaults, event.prompt)));
  addToJournal(event, [...loaded, { kind: "prompt" }, ...called]);
}

export function journalResult(event: HookEvent, vaults: Vaults): void {
  const fetched = stringsIn([event.input.url, event.response.url]).map(({ text }) => text);
  const { urls, downloads, files } =
    event.tool === "Bash" ? readsOf(event) : { urls: fetched, downloads: [], files: [] };
  const notes = files.flatMap((file) => orNone(() => notesAsInputs([locationOf(file, vaults) ?? []].flat())));
  addToJournal(event, [...pageInput(event, urls, downloads), ...notes]);
}
