import { type Assertion, assertions } from "../../../notes/words/assertions.ts";
import { restated } from "./restated.ts";

/** Choices of which one excludes the others. Words joined by "=" are one choice. */
const RIVALS = [
  "tabs spaces",
  "dark light",
  "single double",
  "metric imperial",
  "celsius fahrenheit",
  "concise=short=brief=terse detailed=long=verbose",
  "formal casual=informal",
  "morning=mornings afternoon=afternoons evening=evenings",
  "camelcase snake_case kebab-case pascalcase",
  "npm pnpm yarn bun",
  "pip poetry uv pipenv",
  "jest vitest mocha",
  "pytest unittest",
];
/** Several of these may be in use at once, but only one is preferred, or used for one purpose. */
const PEERS = [
  "react vue svelte angular",
  "python go rust java ruby typescript",
  "postgres=postgresql mysql mariadb mongodb sqlite",
  "vim=neovim emacs vscode helix",
  "bash zsh fish",
];
const CHOICES = new Map(
  [...RIVALS, ...PEERS].flatMap((rivals, group) =>
    rivals.split(" ").flatMap((choice) => choice.split("=").map((word) => [word, { group, choice }] as const)),
  ),
);
const CHOOSES = /\b(?:uses?|prefers?|indent with)\b/i;
const CONTRAST =
  /^(.*?\b(use|prefer)s? )(\S+(?: \S+){0,2}?)(?:,? (?:and )?not|,? instead of|,? rather than| (over)) (\S+(?: \S+){0,2}?)((?: (?:for|in|as) .*)?)$/i;
const TERSE_RULE = /^(?:always |never |do not |don['’]t )?use (?:the )?(?!it$|this$|that$|them$)\S+$/i;
const STANDING_RULE = /^(?:all )?tests (?:must|should)(?: not| never|n['’]t)?(?: \S+){3}/i;
const ONE_OF_MANY = /\bha(?:s|ve) an? (?:\w+ )?(?:meeting|call|appointment|class|lesson) (?:on|at|with) /;

/** Without one of these words a sentence has only its plain readings. */
const MAY_SAY_MORE = /use|prefer|indent with|tests |ha(?:s|ve) a/i;

const denial = (sentence: string): Assertion[] => assertions(sentence).filter(({ kind }) => kind === "negation");

/** "Prefers tabs" and "prefers spaces" have one frame. */
function choiceReadings(sentence: string): Assertion[] {
  const words = sentence.split(" ");
  const chosen = words.flatMap((word, i) => {
    const rival = CHOICES.get(word.toLowerCase().replaceAll("`", ""));
    return rival ? [{ ...rival, i }] : [];
  });
  const [only] = chosen;
  if (!only || chosen.length > 1 || / or /.test(sentence)) return [];
  if (only.group >= RIVALS.length && !/\b(?:prefers?|for|as)\b/i.test(sentence)) return [];
  return denial(words.with(only.i, `choice-${only.group}`).join(" "))
    .filter(({ value }) => value === "0")
    .map((reading) => ({ ...reading, kind: "value", value: only.choice }));
}

/** "Use X, not Y" affirms one and denies the other. "Prefers X over Y" only ranks, so X need not be the favourite. */
function contrastReadings(sentence: string): Assertion[] {
  const [, lead, verb = "", taken, over, left, scope] = CONTRAST.exec(sentence) ?? [];
  if (!lead || /\b(?:not|never)\b|n['’]t\b/i.test(lead) || (over && /use/i.test(verb))) return [];
  const affirmed = restated(`${lead}${taken}${scope}`);
  return [...denial(`${lead}not ${left}${scope}`), ...(over ? [] : [...denial(affirmed), ...choiceReadings(affirmed)])];
}

/** Every way to read one sentence of plain text. */
export function readings(written: string): Assertion[] {
  const sentence = restated(written);
  if (!MAY_SAY_MORE.test(sentence)) return assertions(sentence);
  const found = ONE_OF_MANY.test(sentence) ? denial(sentence) : assertions(sentence);
  if (CHOOSES.test(sentence)) found.push(...choiceReadings(sentence), ...contrastReadings(sentence));
  // A rule for the whole project needs no subject.
  const isRule =
    TERSE_RULE.test(sentence) || STANDING_RULE.test(sentence) || /^use .*\b(?:not|of|than) /i.test(sentence);
  return isRule ? found.map((one) => (one.subject === "generic" ? { ...one, subject: "described" } : one)) : found;
}
