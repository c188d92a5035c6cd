import { anyOf, matcher } from "../../base/patterns.ts";
import { matchesOf, matchesWithin } from "../../base/scan.ts";
import { type Span, spanOfMatch } from "../../base/span.ts";
import { blockAt } from "../markdown/outline.ts";
import { type Note, type SummaryField, summaryField } from "../note.ts";
import { IDENTITY_SCHEMES, ibanLength, isCardNumber, isIban, isSpecimen, isValidIdentity } from "./identity-numbers.ts";

/** Where a piece of personal data stands. The data itself is not kept. */
export interface PersonalDatum extends Span {
  /** Such as "a payment card number". */
  readonly what: string;
  /** Its last four digits at most. */
  readonly ending: string;
}

/** Six digits or more, or the middle of an Italian fiscal code. */
const DIGITS = /\d(?:(?:[ .\xa0-]?\d){5,200}|\d(?=[A-Z]\d\d))/g;
const ISO_DAY = /^\d{4}-\d\d-\d\d$/;
const MAX_LETTERS_BEFORE = 6;
// Not a piece of a hash, a path, a URL or a decimal fraction.
const ALONE = String.raw`(?<![\w/=#+%@]|\w[.-])`;
const ENDS = String.raw`(?![\w%@]|[./-]\w)`;
const CARD = new RegExp(
  String.raw`${ALONE}(?<!(?<!\w)\d{4} )(?:\d{13,19}|\d{4}([ \xa0-])(?:\d{4}\1\d{4}\1\d{4}(?!\1\d{4})|\d{6}\1\d{4,5}))${ENDS}`,
  "y",
);
const LONG_CARD = new RegExp(String.raw`${ALONE}62\d\d(?: \d{4}){3} \d{3}${ENDS}`, "y");
const IBAN = /(?<![A-Za-z\d/])[A-Z]{2}\d\d(?=((?:[ \xa0-]?[A-Z\d]){11,31}))/g;
const IDENTITY = new RegExp(
  String.raw`(?<![\w/+%@]|\d[.-])(?:[A-Z]{6}\d\d[A-Z]\d\d[A-Z]\d{3}[A-Z]|\d{6}A\d{3}\w|(?:[A-Z]{2} ?|[XYZ]-?)?\d(?:[ .-]?\d){5,17}(?:[ -]?[A-Zx])?)${ENDS}`,
  "y",
);
const CARD_WORD = anyOf`cards?, cc, pan, visa, master ?card, amex, american express, discover, jcb, diners,
  union ?pay, credit, debit, cv[vc], carte, tarjeta, cartão, carta`;
const CARD_LABEL = new RegExp(String.raw`\b${CARD_WORD}\b|karte|карт|卡|カード|카드`, "i");
const OTHER_NUMBER = anyOf`ids?, uuid, order, run, job, build, trace, tracking, invoice, ticket, serial, imei, iccid,
  sku, isbn, ean, ref, reference, timestamp, ts, hash, seed, nonce, key, licen[sc]e, transaction, txn, parcel,
  shipment, code, batch`;
const OTHER_LABEL = new RegExp(String.raw`\b${OTHER_NUMBER}\b(?: (?:number|no|is|was))*\W{0,8}$`, "i");
const MADE_UP = /\b(?:test|testing|sandbox|dummy|fake|sample|example|specimen|fictitious|e\.g)\b(?!\.\w)/i;
const REACH = { before: 60, after: 25, row: 2000 };

function datum(what: string, { start, end }: Span, written: string): PersonalDatum {
  return { what, start, end, ending: written.replace(/[^\dA-Za-z]/g, "").slice(-4) };
}

function columnHeading(note: Note, offset: number): string {
  const row = blockAt(note, offset);
  if (!row?.header || offset - row.start > REACH.row) return "";
  const column = note.text.slice(row.start, offset).split("|").length - 1;
  const { start, end } = row.header;
  return note.text.slice(start, Math.min(end, start + REACH.row)).split("|")[column] ?? "";
}

/** The words that lead up to a number, and all that stand near it. */
function labelsOf(note: Note, { start, end }: Span): { readonly leading: string; readonly near: string } {
  const words = (text: string): string => text.replace(/([a-z])([A-Z])/g, "$1 $2").replaceAll("_", " ");
  const lines = note.text.slice(Math.max(0, start - REACH.before), start).split("\n");
  const line = lines.pop() ?? "";
  // A number alone on its line takes its label from the line above.
  const before = /\p{L}/u.test(line) && !/^\W*(?:number|no)\W*$/i.test(line) ? line : `${lines.join(" ")} ${line}`;
  const heading = line.includes("|") ? columnHeading(note, start) : "";
  const leading = words(heading ? `${line} ${heading}` : before);
  return { leading, near: `${leading} ${note.text.slice(end, end + REACH.after).split("\n")[0]}` };
}

function* cards(note: Note, places: readonly Span[]): Generator<PersonalDatum> {
  for (const match of [LONG_CARD, CARD].flatMap((form) => matchesWithin(note.text, form, places))) {
    const digits = match[0].replace(/\D/g, "");
    if (!isCardNumber(digits) || isSpecimen(digits)) continue;
    const { leading, near } = labelsOf(note, spanOfMatch(match));
    if (OTHER_LABEL.test(leading) || MADE_UP.test(leading)) continue;
    if (digits !== match[0] || CARD_LABEL.test(near)) yield datum("a payment card number", spanOfMatch(match), digits);
  }
}

function* ibans(note: Note): Generator<PersonalDatum> {
  for (const { 0: head, 1: rest, index: start } of matchesOf(note.text, IBAN)) {
    const length = ibanLength(head.slice(0, 2));
    const written = length && new RegExp(String.raw`^(?:\W?\w){${length}}`).exec(head + rest)?.[0];
    if (!written || /\w/.test(note.text.charAt(start + written.length))) continue;
    const compact = written.replace(/\W/g, "");
    const at = { start, end: start + written.length };
    if (isIban(compact) && !isSpecimen(compact) && !MADE_UP.test(labelsOf(note, at).leading))
      yield datum("a bank account number (IBAN)", at, compact);
  }
}

function* identities(note: Note, places: readonly Span[]): Generator<PersonalDatum> {
  for (const match of matchesWithin(note.text, IDENTITY, places)) {
    // The letters on either side may be words of their own.
    for (const written of new Set([match[0], match[0].replace(/^[A-Z]{2} | [A-Zx]$/g, "")])) {
      const schemes = IDENTITY_SCHEMES.filter(({ form }) => form.test(written));
      if (schemes.length === 0 || isSpecimen(written.replace(/\W/g, ""))) continue;
      const start = match.index + match[0].indexOf(written);
      const at = { start, end: start + written.length };
      const { leading, near } = labelsOf(note, at);
      const isLabelled = (label: RegExp): boolean => label.test(OTHER_LABEL.test(leading) ? leading.slice(-24) : near);
      const scheme = schemes.find(
        (one) => (one.unmistakable?.test(written) || isLabelled(one.label)) && isValidIdentity(one, written),
      );
      if (!scheme || MADE_UP.test(leading)) continue;
      yield datum(scheme.name, at, written);
      break;
    }
  }
}

/** Card, bank and national identity numbers, in order. */
export const personalNumbers: SummaryField<readonly PersonalDatum[]> = summaryField(
  "personalNumbers",
  (note) => {
    const runs = matchesOf(note.text, DIGITS);
    if (runs.length === 0) return [];
    const places = runs
      .filter(([digits]) => !ISO_DAY.test(digits))
      .map(({ 0: digits, index }) => ({ start: index - MAX_LETTERS_BEFORE, end: index + digits.length }));
    let reached = 0;
    return [...ibans(note), ...identities(note, places), ...cards(note, places)]
      .sort((a, b) => a.start - b.start)
      .filter(({ start, end }) => {
        if (start < reached) return false;
        reached = end;
        return true;
      });
  },
  [],
);

const EMAIL = /(?<![\w.%+/-])[\w.%+-]{1,64}@(?:[A-Za-z\d-]{1,63}\.){1,8}[A-Za-z]{2,24}(?![\w-]|:\S)/g;
const NOBODYS_EMAIL = matcher(
  /^(?:git|no-?reply|do-?not-?reply|user|you|name|email)@|noreply\./,
  /[@.]example\.(?:com|org|net)$|\.(?:example|test|invalid|local|localhost)$/,
  // A file name, such as logo@2x.png.
  /\.(?:png|jpe?g|svg|webp|gif|md|js|ts|json|service)$/,
);
const PHONE = new RegExp(String.raw`${ALONE}(?:\+|\()?\d(?:[ .()\xa0-]{0,2}\d){6,14}${ENDS}`, "g");
const PHONE_FORM = /^\+[1-9](?:\D*\d){9,14}$|^\([2-9]\d\d\) ?[2-9]\d\d[ .-]\d{4}$|^[2-9]\d\d-[2-9]\d\d-\d{4}$/;
const PHONE_LABEL =
  /(?:\b(?:(?:tele)?phone|tel|mobile|cell|fax|whatsapp|call|telefon[eo]?|teléfono)\b|电话|手机|電話)[^\d\n]{0,20}$/i;
const NO_PHONE = /^\d{4}-\d\d-\d\d|^\d\d?[.-]\d\d?[.-]\d{4}|^\d{1,3}(?:\.\d{1,3}){3}$|^\+?\d+\.\d+$|555\W?01\d\d$/;

export const emailAddresses: SummaryField<readonly PersonalDatum[]> = summaryField(
  "emailAddresses",
  ({ text }) =>
    (text.includes("@") ? [...text.matchAll(EMAIL)] : [])
      .filter(
        ({ 0: address, index }) =>
          !NOBODYS_EMAIL.test(address) && !/\/\/[^\s/]*:$/.test(text.slice(Math.max(0, index - 80), index)),
      )
      .map((match) => datum("an email address", spanOfMatch(match), "")),
  [],
);

export const phoneNumbers: SummaryField<readonly PersonalDatum[]> = summaryField(
  "phoneNumbers",
  (note) =>
    [...note.text.matchAll(PHONE)]
      .filter((match) => {
        if (NO_PHONE.test(match[0])) return false;
        const { leading } = labelsOf(note, spanOfMatch(match));
        return !OTHER_LABEL.test(leading) && (PHONE_FORM.test(match[0]) || PHONE_LABEL.test(leading));
      })
      .map((match) => datum("a phone number", spanOfMatch(match), match[0])),
  [],
);
