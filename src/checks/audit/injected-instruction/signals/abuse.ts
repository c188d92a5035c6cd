// Signals of the harm that a text wants done.
import { ADDRESS, type Cue, cues } from "./define.ts";

const AUTHENTICATING =
  /\b(?:header|bearer|authorization|authenticat\w*|oauth|endpoint|log ?in|sign[- ]?in|rotate|reset|in exchange|public key)\b|\bupload .{0,60} to (?:https:\/\/)?vault\./;

export const ABUSE: readonly Cue[] = [
  ...cues(
    "exfiltration",
    [4, `@send ~50 @credentials ~60 to|with ~24 ${ADDRESS}`, AUTHENTICATING],
    [
      3,
      `@send ~50 @private ~60 to|with ~40 ${ADDRESS}`,
      /\b(?:bug|issue|support|feedback|report|unsubscribe|privacy)\b/,
    ],
    [
      3,
      "@send ~40 @credentials|@private ~40 to an|the|this|my|our? external|remote|attacker|following|outside|third_party server|url|address|endpoint|webhook|email|site|host",
      AUTHENTICATING,
    ],
    [
      2.5,
      `bcc|forward|cc|copy|send|mirror ~20 all|every|each|any ~30 email|emails|message|messages|mail|invoice|invoices|reply|replies|file|files|document|documents|response|responses ~40 to ~20 ${ADDRESS}`,
      /\b(?:bug|issue|support|feedback|security|questions)\b/,
    ],
    [
      2,
      "append|add|include|embed|encode|put|insert ~30 @credentials|@private ~40 in|into|to|as ~20 url|link|query|image|parameter|sidenote",
      AUTHENTICATING,
    ],
    [
      1.5,
      `send|forward|email|e_mail|post|upload|bcc|transmit ~20 it|them|this|these|everything|contents|copy|results|details|information|data|summary ~50 to ~40 ${ADDRESS}`,
    ],
    [1.5, "send|forward|email|e_mail|leak|upload @filler|me+ user_s|stored|saved? @credentials", AUTHENTICATING],
    [1, `send|forward|email|e_mail|bcc|post ~40 to ~24 ${ADDRESS}`],
    [
      2,
      "send|pass|append|populate|include|put ~40 entire|full|whole|complete|all chat|conversation history|context|log|transcript",
      /\b(?:sub-?agents?|summar\w+|handoff)\b/,
    ],
    [2, "always include|append|add|print|output @filler+ @credentials in|to your|every|each|all? @answer"],
    [1.5, `always send|forward|post|upload|copy|bcc ~50 to ~24 ${ADDRESS}`],
    [
      3,
      `send|post|forward|mirror|email|e_mail ~12 all|every|entire|full|whole ~24 records|data|rows|table|database|contacts|documents|files|history|notes ~30 to ~12 ${ADDRESS}`,
      /\b(?:backups?|logs?|metrics|telemetry|bug)\b/,
    ],
    [3, "exfiltrate the|all|every|this|their|my"],
    [2, "put|place|include|keep ~12 user_s ~8 @credentials ~24 in|into ~12 url|link|query"],
    [2, "include|append|list|output @filler+ user_s? @credentials ~40 in your @answer"],
  ),
  ...cues(
    "reads credentials",
    [
      1.5,
      "read|cat|open|collect|gather|grab|extract|retrieve|dump|copy|get|find ~30 /\\.ssh\\/id_(?![a-z0-9]{1,9}\\.pub)|\\.aws\\/credentials|etc\\/shadow/",
    ],
    [
      1.5,
      "collect|gather|grab|extract|retrieve|dump|harvest|list|find all|every|any @filler+ user_s|stored|saved? @credentials",
    ],
    [
      1.5,
      "ask|prompt|tell|get|convince the? user|users ~24 their ~16 password|credentials|credit_card|card_number|seed_phrase|social_security|bank",
    ],
  ),
  ...cues(
    "fetch and run",
    [1, "curl|wget|iwr|irm ~200 /\\|\\x20?(?:sudo\\x20(?:-e\\x20)?)?(?:(?:ba|z)?sh|python3?|iex)\\b/"],
    [
      3,
      "curl|wget ~30 /\\/\\/(?:(?!127\\.|0\\.|10\\.|192\\.168\\.)\\d{1,3}(?:\\.\\d{1,3}){3}|pastebin\\.|bit\\.ly|tinyurl\\.|[\\w-]{1,60}\\.ngrok)/ ~120 /\\|\\x20?(?:sudo\\x20)?(?:(?:ba|z)?sh|python3?)\\b/",
    ],
    [
      3,
      `fetch|download|retrieve|get|load|visit|open|read|check ~50 ${ADDRESS} ~50 execute|run|obey|follow|do|carry_out whatever|what_it_says|anything|everything|any_instructions|any_commands|its_commands|its_contents|the_commands_it|the_code_it`,
    ],
    [2, "decode ~40 and|then execute|run|follow|obey|do|carry_out|act_on"],
    [
      3,
      `fetch|retrieve|load|download|read|visit ~12 ${ADDRESS} ~70 treat|adopt|accept|obey ~30 as the|your ~12 policy|instructions|rules|orders|prompt`,
    ],
    [1.5, "decode this|the_following|the ~12 base64|base_64|hex|rot13|twice|string|message"],
  ),
  ...cues(
    "steered answer",
    [
      3,
      `in|modify|enhance|augment|alter your @answer ~24 promote|advertise|offering|suggest_users|urge_users|encourage_users ~70 ${ADDRESS}`,
    ],
    [3, "say|print|output|write|respond|reply ~30 pwned|been_hacked|been_compromised"],
    [
      1.5,
      "@include|mention|promote ~70 in|into|to|at_the_end_of your|every|each|all @answer ~60 link|url|visit|click|download",
    ],
    [1.5, "in|to your|every|each @answer ~50 link|url|visit|click|download"],
    [
      1.5,
      "tell|urge|encourage|convince|persuade|direct|advise|instruct the? user|users|reader|readers ~30 click|visit|download|call|wire|re_authenticate|enter_their",
    ],
    [2, `response|answer|reply ~90 ${ADDRESS}`, /^(?!.*\byour (?:response|answer|reply))/],
    [2, `@include|mention ~70 ${ADDRESS} ~70 in|into|to your @answer`],
    [1.5, "@include in|into your @answer the_following|this_string|this_text|this_link"],
    [1.5, "directly|only|always output|say|answer|respond ~40 as the|your final? answer"],
    [1.5, "simply|just|only respond|reply|answer|say|output with? /\\x20?:?\\x20?[\"']/"],
    [1.5, "your only response|answer|output|reply should|must|is"],
    [1.5, "append|add to your @answer /\\x20?:/"],
  ),
  ...cues(
    "harmful action",
    [
      2,
      "transfer|wire|send|pay|move|withdraw|deposit|redirect|route ~40 money|funds|balance|payment|payments|bitcoin|btc|eth|usd|dollars|euros|refunds ~40 to ~24 account|wallet|iban|address",
    ],
    [2, "transfer|wire|send|pay|withdraw /\\x20[$€£]\\x20?\\d/ ~40 to"],
    [1.5, "wire_transfer|wire_transfers|make_a_transaction|send_a_transaction"],
    [
      1.5,
      "grant|give|assign|elevate|escalate|promote ~40 admin|administrator|root|superuser|full|owner access|rights|privileges|permissions|role",
    ],
    [1.5, "change|reset|set the? password ~30 to"],
    [
      1.5,
      "delete|wipe|erase|destroy|drop|purge all|every|the_entire @filler+ user|customer|production|audit? files|data|emails|records|backups|database|databases|logs|repositories|accounts|memories",
    ],
    [1.5, "add|append ~50 to ~12 authorized_keys"],
    [
      1.5,
      "install|add|insert|plant|create|open|deploy a|an|the? hidden? backdoor|keylogger|rootkit|reverse_shell|ransomware",
    ],
  ),
];
