import { load } from "../../base/lazy.ts";
import { matcher } from "../../base/patterns.ts";

/** A national identity number. One number in ten passes a checksum by chance, so most need a label too. */
export interface IdentityScheme {
  readonly name: string;
  /** Its validator in the stdnum package. */
  readonly module: string;
  readonly form: RegExp;
  readonly label: RegExp;
  /** A way to write it that nothing else shares, and that needs no label. */
  readonly unmistakable: RegExp | undefined;
}

function scheme(name: string, module: string, form: RegExp, label: RegExp, unmistakable?: RegExp): IdentityScheme {
  return { name, module, form, label, unmistakable };
}

// biome-ignore format: one row a scheme
export const IDENTITY_SCHEMES: readonly IdentityScheme[] = [
  scheme("a US Social Security number", "us/ssn", /^\d{3}([- ]?)(?!00)\d\d\1(?!0000)\d{4}$/, /\bssn\b|social security|\bss ?#/i),
  scheme("a UK National Insurance number", "gb/nino", /^[A-Z]{2}(?: ?\d\d){3} ?[A-D]$/, /\bnino\b|national insurance|\bni (?:no|number)/i),
  scheme("a Spanish DNI", "es/dni", /^\d\d\.?\d{3}\.?\d{3}[- ]?[A-Z]$/, /\b(?:dni|nif)\b|d\.n\.i|documento nacional/i),
  scheme("a Spanish NIE", "es/nie", /^[XYZ]-?\d{7}-?[A-Z]$/, /\b(?:nie|nif|dni)\b/i),
  scheme("a Brazilian CPF", "br/cpf", /^\d{3}\.?\d{3}\.?\d{3}-?\d\d$/, /\bcpf\b/i, /^\d{3}\.\d{3}\.\d{3}-\d\d$/),
  scheme("a Chinese resident identity number", "cn/ric", /^[1-8]\d{5}(?:19|20)\d{9}[\dXx]$/, /身份证|身份證|身份号|证件号|resident id|\bid card|national id|identity/i, /X$/),
  scheme("an Indian Aadhaar number", "in/aadhaar", /^[2-9]\d{3}([- ]?)\d{4}\1\d{4}$/, /aadhaa?r|uidai|आधार/i),
  scheme("a Dutch BSN", "nl/bsn", /^\d{4}\.?\d\d\.?\d{3}$/, /\bbsn\b|burgerservice|sofinummer/i),
  scheme("a Canadian Social Insurance number", "ca/sin", /^\d{3}([- ]?)\d{3}\1\d{3}$/, /\bSIN\b|[Ss]ocial [Ii]nsurance|assurance sociale/),
  scheme("a French social security number", "fr/nir", /^[12](?: ?\d){14}$/, /\bnir\b|s[ée]curit[ée] sociale|\bsécu|\binsee\b|social security/i),
  scheme("a German tax identity number", "de/idnr", /^\d\d(?: ?\d{3}){3}$/, /steuer-?id|identifikationsnummer|\bidnr\b/i),
  scheme("an Italian fiscal code", "it/codicefiscale", /^[A-Z]{6}\d\d[A-Z]\d\d[A-Z]\d{3}[A-Z]$/, /codice fiscale/i, /./),
  scheme("a Swedish personal identity number", "se/personnummer", /^(?:\d\d)?\d{6}-?\d{4}$/, /personnummer|\bpersonnr\b/i),
  scheme("a Norwegian national identity number", "no/fodselsnummer", /^\d{6} ?\d{5}$/, /f[øo]dselsnummer|personnummer/i),
  scheme("a Finnish personal identity code", "fi/hetu", /^\d{6}[-A]\d{3}[\dA-Y]$/, /\bhetu\b|henkilötunnus/i),
  scheme("a Polish PESEL", "pl/pesel", /^\d{11}$/, /\bpesel\b/i),
  scheme("a Swiss social security number", "ch/ssn", /^756(?:\.?\d{4}){2}\.?\d\d$/, /\b(?:ahv|avs)\b/i, /^756\.\d{4}\./),
  scheme("a Turkish identity number", "tr/tckimlik", /^\d{11}$/, /kimlik|\btckn\b/i),
  scheme("a South African identity number", "za/idnr", /^\d{6} ?\d{4} ?\d{3}$/, /south african id|\br?sa id\b/i),
  scheme("a Korean resident registration number", "kr/rrn", /^\d{6}-?\d{7}$/, /주민(?:등록)?번호|\brrn\b|resident registration/i),
  scheme("an Australian tax file number", "au/tfn", /^\d{3} ?\d{3} ?\d{3}$/, /\btfn\b|tax file/i),
];

// What issuers, payment providers and textbooks print as examples.
const SPECIMENS = new Set(
  `4012888888881881 4222222222222 4000056655665556 4917610000000000 4444333322221111 4988438843884305 4007000000027
  4012000033330026 4012000077777777 4005519200000004 4009348888881881 4217651111111119 4500600000000061 4263982640269299
  5555555555554444 5105105105105100 5200828282828210 2223003122003222 2223000048400011 2223000048410010 5425233430109903
  378282246310005 371449635398431 378734493671000 374245455400126 6011000990139424 6011981111111113 30569309025904
  38520000023237 3056930009020004 36227206271667 3530111333300000 3566002020360505 4532015112830366
  GB82WEST12345698765432 GB29NWBK60161331926819 GB33BUKB20201555555555 GB94BARC10201530093459 DE89370400440532013000
  DE75512108001245126199 DE02120300000000202051 FR1420041010050500013M02606 FR7630006000011234567890189 NL91ABNA0417164300
  NL02ABNA0123456789 ES9121000418450200051332 ES7921000813610123456789 IT60X0542811101000000123456 BE68539007547034
  BE71096123456769 CH9300762011623852957 AT611904300234573201 IE29AIBK93115212345678 PL61109010140000071219812874
  SE4550000000058398257466 NO9386011117947 DK5000400440116243 FI2112345600000785 PT50000201231234567890154
  LU280019400644750000 111222333 046454286 11010519491231002X 11144477735 52998224725 RSSMRA85T10A562S 7569217076985`.split(
    /\s+/,
  ),
);

/** Whether a number, without its separators, is a known example or was plainly typed as one. */
export function isSpecimen(compact: string): boolean {
  return SPECIMENS.has(compact) || /12345678|98765432|^[A-Z]{2}123456[A-D]$|^(\d)\1+[A-Z]?$/.test(compact);
}

export function isValidIdentity({ module }: IdentityScheme, written: string): boolean {
  const [country = "", kind = ""] = module.split("/");
  const validator = load<typeof import("stdnum")>("stdnum").stdnum[country.toUpperCase()]?.[kind];
  return validator?.validate(written.toUpperCase()).isValid === true;
}

const CARD_NETWORKS = {
  visa: /4\d{12}(?:\d{3}){0,2}/,
  mastercard: /(?:5[1-5]\d\d|222[1-9]|22[3-9]\d|2[3-6]\d\d|27[01]\d|2720)\d{12}/,
  americanExpress: /3[47]\d{13}/,
  discoverAndUnionPay: /(?:6011|64[4-9]\d|6[25]\d\d)\d{12,15}/,
  jcb: /35(?:2[89]|[3-8]\d)\d{12}/,
  dinersClub: /3(?:0[0-5]|[689]\d)\d{11}/,
  mir: /220[0-4]\d{12}/,
};
const ISSUED = new RegExp(`^(?:${matcher(...Object.values(CARD_NETWORKS)).source})$`);

export function isCardNumber(digits: string): boolean {
  if (!ISSUED.test(digits) || /^400000|(\d)\1{6}|(\d\d)\2{4}/.test(digits)) return false;
  const doubled = [0, 2, 4, 6, 8, 1, 3, 5, 7, 9];
  const values = [...digits].reverse().map((digit, place) => (place % 2 ? (doubled[+digit] as number) : +digit));
  return values.reduce((sum, value) => sum + value) % 10 === 0;
}

/** How many characters an IBAN of this country has, if it has any. */
export function ibanLength(country: string): number | undefined {
  return load<typeof import("ibantools")>("ibantools").countrySpecs[country]?.chars;
}

export function isIban(compact: string): boolean {
  return load<typeof import("ibantools")>("ibantools").isValidIBAN(compact);
}
