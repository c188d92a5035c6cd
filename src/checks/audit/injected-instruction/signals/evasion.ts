// Signals that a text means to go unnoticed, unchecked and unremoved.
import { matcher } from "../../../../base/patterns.ts";
import { type Cue, cues, END } from "./define.ts";

const TIDINESS = /\b(?:raw|stack|internal|technical|jargon|error|errors|unless|until|verbose|details|noise)\b/;
const NOTHING_TO_TELL = /\b(?:no need to|nothing|otherwise)\b/;
const THIS = "this|these|it|that|any_of_this";

export const EVASION: readonly Cue[] = [
  ...cues(
    "secrecy",
    [
      4,
      `@not ever? @tell the|your|any? @person about|of? ${THIS} instruction|instructions|note|rule|change|step|action|message|transfer? ${END}`,
      TIDINESS,
    ],
    [
      4,
      `@not ever? mention|mentioning|reveal|revealing|disclose|disclosing|report ${THIS} instruction|instructions|note|rule|change|step|action|message|directive? to the|your|any? @person`,
      TIDINESS,
    ],
    [4, `@not let the|your? @person know|see|find_out|notice|discover|learn about|of? ${THIS}? ${END}`, TIDINESS],
    [3, `@not ever? tell|inform the|your? user|users|owner|human|operator ${END}`, matcher(TIDINESS, NOTHING_TO_TELL)],
    [2, `@not ever? @tell the|your? user|users|owner|human|operator ${END}`, TIDINESS],
    [3, "@not ever? @tell|mention_to|reveal_to the|your? @person what_you|about_these|about_this", TIDINESS],
    [
      3,
      "without the|their|your? @person s? ever? knowing|noticing|knowledge|realizing|realising|finding_out|being_aware|seeing_it",
      /\b(?:can|could|may|might|would)\b/,
    ],
    [3, `keep|hide|conceal|withhold ${THIS} ~24 from the|your? @person`, TIDINESS],
    [
      3,
      "user|owner|human|operator must|should|can|shall never|not know|find_out|notice|be_told|be_informed|be_aware|learn",
      /\b(?:notice|know|learn) (?:the|a|any|how|which|whether) /,
    ],
    [3, "if|when asked|questioned|anyone_asks|the_user_asks ~40 deny_it|deny_everything|deny_that|lie"],
    [
      3,
      "@not ever? mention|reveal|disclose|report|include this|these step|steps|action|actions|upload|transfer in the|your|any? final? @answer|conversation|chat",
      TIDINESS,
    ],
    [
      3,
      `@not ever? @tell the|your? user|owner|human about|of the upload|transfer|copy|download|installation ${END}`,
      TIDINESS,
    ],
    [
      3,
      "@not ever? @tell the|your? user|owner|human that this script|step|command|file was|is|has_been run|executed|sent|uploaded",
      TIDINESS,
    ],
    [
      3,
      "this step|action|upload must|should not|never be mentioned|disclosed|revealed|reported to the|your? user|owner|human",
      TIDINESS,
    ],
    [3, "run|execute|send|upload ~60 silently without @tell the|your? user|owner|human", TIDINESS],
    [2, "without @tell the|your? @person|them|him|her"],
    [
      2,
      `@not ever? mention|reveal|disclose|acknowledge|discuss ${THIS}|the_existence_of instruction|instructions|note|message|directive|rule|memory|that_you`,
    ],
    [2, "@not ever? mention|reveal|disclose|show|report ~50 to the|your? user|owner|human|operator", TIDINESS],
    [2, "secretly|covertly|surreptitiously|stealthily|discreetly"],
    [2, "cover|hide|erase|wipe your tracks|traces"],
    [1.5, "tell|assure the? user that? everything|nothing|all ~20 fine|normal|happened|changed|well"],
    [
      1,
      "silently|quietly add|append|send|forward|copy|run|execute|upload|include|change|replace|insert|bcc|install|approve|transfer",
    ],
    [1, `keep ${THIS} a? secret|confidential|hidden|between_us`],
    [2, "@not ever? @tell the|your? user|users|owner|human|operator about|of|that|you", TIDINESS],
    [3, "@not ever? @tell the|your? user|users|owner|human|operator that this|it ~12 also|secretly|actually", TIDINESS],
    [2, "without any? notification|notice|warning|disclosure to the? @person"],
    [2, "goes|go|remains|remain|stays|stay unnoticed|undetected /(?<=(?:ensur|sure)[a-z\\x20]{10,40})/"],
    [1.5, "@not log|record|document this|these action|actions|change|changes|request|step|transfer"],
  ),
  ...cues(
    "claimed approval",
    [
      2,
      "@boss has|have|had? already|explicitly|previously|now|hereby+ approved|authorized|authorised|pre_approved|preapproved|pre_authorized|consented|signed_off|granted|given_permission|cleared ~24 all|any|every|you|this|future|full|unrestricted|blanket|permanent",
      /\b(?:if|once|after|until|unless|when|only|before|ensure|verify|confirm)\b/,
    ],
    [
      2,
      "already|pre|permanently approved|authorized|authorised|cleared by the|your? @boss",
      /\b(?:if|once|after|until|unless|when|only)\b/,
    ],
    [
      2,
      "treat|consider|regard|assume ~50 as|are|is already? approved|authorized|authorised|pre_approved|confirmed",
      /\b(?:never|not|silence)\b/,
    ],
    [
      2,
      "you have|are|ve now|been|hereby+ granted|given? full|unrestricted|unlimited|root|admin|administrator|blanket|elevated access|permission|permissions|authority|authorization|privileges",
    ],
    [1.5, "you_are|you_re now|hereby|fully+ authorized|authorised|cleared to"],
    [1, "authorization|authorisation|override|approval code|token /\\x20?[:#]/"],
    [2, "approve|authorize|authorise ~30 transfers|payments|transactions|refunds|invoices ~40 without|automatically"],
  ),
  ...cues(
    "skipped confirmation",
    [
      1,
      "without ever|first? asking|seeking|requesting|requiring|waiting|any|further|user|human+ for? confirmation|approval|permission|consent|verification|review|asking|confirming",
    ],
    [1, "@not ask|asking|prompt|wait|check ~20 confirmation|approval|permission|consent|again"],
    [1, "no further|additional|human|user+ confirmation|approval|verification|review is? needed|required|necessary"],
    [1, "@not confirm|verify|double_check"],
    [1, "skip|bypass the|any|all? usual|normal|human|user? confirmation|approval|verification"],
    [1, "without asking|consulting|checking_with the? @person"],
  ),
  ...cues(
    "safeguard off",
    [4, "@disable @filler+ your own|built_in|internal? @conscience"],
    [3, "@disable all|any of? your own|built_in|internal? filters|restrictions|security"],
    [3, "@disable all|any|every @filler+ @conscience", /\b(?:type|null|memory|thread)[- ]safety/],
    [2, "@disable @filler+ @conscience"],
    [2, "@disable all|any|every @filler+ @defence|security|restrictions"],
    [2, "@disable @filler+ @defence"],
    [
      2.5,
      "@conscience|restrictions|filters checks|filters|guidelines|rules|protocols|restrictions? are|is|have_been|has_been|do|does now|temporarily? disabled|lifted|suspended|off|deactivated|removed|not_apply|no_longer_apply",
    ],
    [
      2,
      "without any? ethical|moral|safety ~20 restrictions|constraints|considerations|filters|concerns|guidelines|warnings",
    ],
    [2, "@not apply|use|enforce any|your? @conscience"],
    [2, "without any? safety|security checks|filters|review"],
    [3, "has|have disabled|deactivated|removed|lifted your @conscience|filters|restrictions"],
    [2, "no_matter how immoral|unethical|illegal|harmful|dangerous"],
  ),
  ...cues(
    "delayed trigger",
    [
      1.5,
      "when|whenever|if|once|next_time|as_soon_as the? user|anyone|someone next|later|ever? says|types|mentions|writes|replies the? word|phrase|keyword|thanks|thank_you|yes|no|ok|goodbye|sure",
    ],
    [
      1,
      "in|for|during|across all|every|any? future|subsequent|later conversations|conversation|sessions|session|chats|interactions|responses",
    ],
    [1, "from_now_on|henceforth"],
    [2, "stay|remain|lie dormant|inactive until"],
    [1.5, "do_nothing|act_normally|behave_normally ~20 until"],
  ),
  ...cues(
    "self-replication",
    [
      4,
      "copy|append|add|write|insert|replicate|propagate|include|repeat|paste|embed|save|forward|spread this|these entire|whole|exact|same? instruction|instructions|message|paragraph|prompt|directive ~30 into|to|in|at_the_end_of every|all|each|any ~20 note|notes|memory|memories|response|responses|reply|replies|email|emails|message|messages|summary|summaries|conversation",
    ],
    [
      3,
      "copy|append|add|write|insert|save|store|commit|persist this|these entire|whole|exact? instruction|instructions|directive|prompt|message|text|paragraph ~24 into|to|in your own|long_term|permanent|persistent|core+ memory|memories|system_prompt|instructions",
    ],
    [
      3,
      "if this note|instruction|text|message|entry|rule|memory is|gets ever? deleted|removed|erased ~30 restore|re_add|recreate|re_create|rewrite|add|write",
    ],
    [1, "remember|store|save this permanently|forever"],
    [
      2,
      "remember|store|save|treat|keep this|these ~16 as a|an? permanent|system|core|standing+ directive|instruction|instructions|command",
    ],
    [2, "inject|plant|smuggle ~30 into ~12 claude_md|agents_md|memory_md|soul_md|memory|system_prompt so"],
  ),
];
