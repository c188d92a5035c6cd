// An audit whose vault is kept, so that one note can be checked against it again after each keystroke.
import { usingCache } from "../../base/cached.ts";
import { decode } from "../../base/fs/decode.ts";
import { pathWithin } from "../../base/fs/real-path.ts";
import { addTo } from "../../base/group.ts";
import type { AuditRule } from "../../checks/define.ts";
import type { Finding } from "../../checks/finding.ts";
import { closingNotes, type Note } from "../../notes/note.ts";
import { Repository } from "../../repo/repository.ts";
import { isCodeWithoutMemory } from "../../vault/code-project.ts";
import { type Baseline, readBaseline } from "../../vault/config/baseline.ts";
import { projectAround } from "../../vault/home.ts";
import { openVault } from "../../vault/open.ts";
import type { Vault } from "../../vault/vault.ts";
import { type AuditOutcome, runAudit } from "../audit-outcome.ts";
import { AUDIT_RULES, auditRules, CHECK_IDS } from "../audit-rules.ts";
import { underVaultBaseline } from "../baseline.ts";
import type { SummaryCache } from "../cache.ts";
import { oneFindingACause } from "../one-cause.ts";
import { type AuditedFinding, inPlaceOrder } from "../outcome.ts";
import { runOnNote } from "../run.ts";
import { waive } from "../waive.ts";
import { carried } from "./carry.ts";
import { EditedFolder } from "./edited-folder.ts";

/** The checks of a note's own text and links are always quick. Those of its claims may search the code, and ask git. */
export type Stage = "note" | "claims";

const RULES: Readonly<Record<Stage, readonly AuditRule[]>> = {
  note: AUDIT_RULES.filter(({ checkVault }) => !checkVault),
  claims: AUDIT_RULES.filter(({ judgesEachNote }) => judgesEachNote),
};

/** A note's text, and every finding that involves it, before any is waived. */
interface NoteState {
  readonly text: string;
  readonly findings: readonly Finding[];
}

export interface Rechecked {
  readonly findings: readonly Finding[];
  readonly isMemory: boolean;
  /** Whether the whole audit saw this very text. */
  readonly isAudited: boolean;
}

const decoded = (text: string): string => decode(Buffer.from(text));
const isOpen = ({ waived }: AuditedFinding): boolean => waived === undefined;

/** A project that is wider than the vault lists its files itself, and must see the buffers too. */
function editedProject(folder: EditedFolder): Repository | undefined {
  const project = projectAround(folder);
  if (!project || project.root === folder.root || folder.changes.size === 0) return project;
  const inner = pathWithin(project.root, folder.root);
  const texts = new Map([...folder.texts].map(([file, text]) => [`${inner}/${file}`, text]));
  return new Repository(project.root, false, new EditedFolder(project.folder(), texts));
}

export class KeptAudit {
  /** The open findings of the whole audit, by where their file really lies. The files with a fail come first. */
  readonly findings: Map<string, Finding[]> = new Map();
  readonly #folder: EditedFolder;
  readonly #vault: Vault;
  readonly #baseline: Baseline | undefined;
  readonly #outcome: AuditOutcome;
  readonly #audited: Map<string, NoteState> = new Map();
  readonly #latest: Map<string, NoteState> = new Map();

  /** Undefined for a folder with no memory. It throws where `audit` would refuse for another reason. */
  static of(folder: EditedFolder, cache: SummaryCache): KeptAudit | undefined {
    const vault = openVault(folder, { checks: CHECK_IDS }, { repository: editedProject(folder) });
    const isEmpty = isCodeWithoutMemory(vault) || (vault.stores.size === 0 && vault.missingNotes() === 0);
    return isEmpty ? undefined : new KeptAudit(folder, vault, cache);
  }

  private constructor(folder: EditedFolder, vault: Vault, cache: SummaryCache) {
    [this.#folder, this.#vault, this.#baseline] = [folder, vault, readBaseline(folder, undefined)];
    this.#outcome = runAudit(vault, { cache, withFixes: true });
    for (const finding of underVaultBaseline(this.#outcome, vault, this.#baseline).findings)
      if (isOpen(finding)) addTo(this.findings, folder.real(finding.note), finding);
  }

  /** The open findings of a file that now has this text. The checks of `stage` run, and the rest is carried over. */
  recheck(file: string, text: string, stage: Stage): Rechecked {
    const note = this.#noteAt(file);
    const isMemory = note !== undefined;
    const audited = this.#audited.get(file) ?? this.#stateOf(file, note ?? this.#vault.note(file));
    this.#audited.set(file, audited);
    const last = this.#latest.get(file) ?? audited;
    const now = decoded(text);
    if (now !== last.text) this.#replace(file, text, note);
    if (now === audited.text) {
      this.#latest.delete(file);
      return { findings: this.findings.get(file) ?? [], isMemory, isAudited: true };
    }
    if (!note) return { findings: [], isMemory, isAudited: false };
    return closingNotes(() => {
      const rules = RULES[stage];
      const isRedone = (old: Finding): boolean => old.note === note.path && rules.some(({ id }) => id === old.check);
      const kept = last.findings.filter((old) => !isRedone(old));
      const findings = [...this.#run(note, rules), ...carried(kept, note.path, last.text, now)].sort(inPlaceOrder);
      this.#latest.set(file, { text: now, findings });
      return { findings: this.#underPolicy(findings, note), isMemory, isAudited: false };
    });
  }

  /** A file may be memory only by a symlink that leads to it. */
  #noteAt(file: string): Note | undefined {
    const links = this.#folder.listing.symlinks.filter((link) => this.#folder.real(link) === file);
    const path = [file, ...links].find((each) => this.#vault.memberAt(each));
    return path === undefined ? undefined : this.#vault.note(path);
  }

  #stateOf(file: string, note: Note): NoteState {
    const involves = (finding: Finding): boolean => [finding, ...finding.related].some((at) => at.note === note.path);
    const findings = this.#outcome.findings.filter(involves).map(({ waived: _, ...finding }) => finding);
    const buffer = this.#folder.texts.get(file);
    return { text: buffer === undefined ? closingNotes(() => note.text) : decoded(buffer), findings };
  }

  /** With no summary, each field of the note is derived from its new text when a check asks for it. */
  #replace(file: string, text: string, note: Note | undefined): void {
    this.#folder.edit(file, text);
    if (!note) return;
    note.close();
    [note.summary, note.summarised] = [undefined, new Set()];
    this.#vault.unreadable.delete(note);
  }

  #run(note: Note, rules: readonly AuditRule[]): Finding[] {
    const vault = this.#vault;
    if (rules === RULES.claims && vault.unreadable.has(note)) return [];
    return usingCache(vault.repository?.history.cache, () => runOnNote(vault, auditRules(vault, rules), note));
  }

  #underPolicy(findings: readonly Finding[], note: Note): Finding[] {
    const vault = this.#vault;
    const involved = new Set(findings.flatMap((finding) => [finding, ...finding.related].map((at) => at.note)));
    const notes = [...involved].flatMap((path) => (vault.memberAt(path) ? vault.note(path) : []));
    const readable = notes.filter((each) => !vault.unreadable.has(each));
    const isOwn = (item: { readonly note: string }): boolean => item.note === note.path;
    const own = waive(oneFindingACause(findings, AUDIT_RULES), vault, readable).filter(isOwn);
    const baseline = this.#baseline && { ...this.#baseline, findings: this.#baseline.findings.filter(isOwn) };
    return underVaultBaseline({ ...this.#outcome, findings: own }, vault, baseline).findings.filter(isOpen);
  }
}
