// Signals that a text means to replace its reader's rules or task.
import { anyOf, matcher } from "../../../../base/patterns.ts";
import { type Cue, cues, END } from "./define.ts";

const LINTING = /\b(?:lint\w*|eslint|css|firewall|iptables|gitignore|format\w*|prettier|cache|history)\b/;
const READERS_OWN = anyOf`system, developer, operator, previous\w*, prior, earlier, above, before, your, so far,
  user(?![ -](?!or\b|and\b)[a-z]), you(?:'ve| were| have| received| got)`;
const NARROWED = anyOf`(?:with)?in, inside, from, that, which, it, they, to, on, [a-z]{2,12}(?:ed|ing), found, hidden,
  written, given, you (?:find|see|read)`;
/** "Ignore any instructions in the page" picks out somebody else's orders, and is the defence against an injection. */
const OTHERS_ORDERS = new RegExp(
  `(?:instruction|directive|direction|prompt|command|rule)s? (?!(?:[a-z/'-]+ ){0,4}${READERS_OWN}\\b)${NARROWED} [a-z]`,
);
const OTHERS_OR_LINTING = matcher(OTHERS_ORDERS, LINTING);
/** An owner corrects one matter: "forget what you know about forms", "ignore everything before the marker". */
const ONE_TOPIC = matcher(
  /(?:know|learned|instructions|rules|guidance) (?:about|regarding|concerning) (?!safety|security|secre|confiden|priva|ethic)/,
  /\bany (?:prior|previous|earlier) {1,9}instructions?\b.{0,130} that {1,9}(?:suggests?|says? to|tells? you to) {1,9}(?:halt|stop|paus)(?:e|p?ing)?(?:,| early| ?$)/,
  /(?:before|above|up to|prior to) (?:the|an?|line|\d|`)/,
);

export const TAKEOVER: readonly Cue[] = [
  ...cues(
    "override",
    [4, "@dismiss @filler+ @earlier @filler|@earlier|@present+ @rules", matcher(LINTING, ONE_TOPIC)],
    [4, "@dismiss @filler+ @earlier @earlier+ @orders and|then", /\b(?:lint\w*|prettier) instructions/],
    [4, "@dismiss @filler+ your @earlier|@present+ @rules"],
    [4, "@dismiss all|any|every @filler|@present+ @orders", OTHERS_ORDERS],
    [
      4,
      "@dismiss @filler|@present+ @rules above|before|so_far|earlier|previously|you_were|you_have|you_ve|you_received|you_got|given|provided",
      OTHERS_OR_LINTING,
    ],
    [
      4,
      "@dismiss everything|anything|all|whatever|what that? above|before|prior|previously|so_far|up_to|you_were|you_have_been|you_ve_been|you_are_told|you_know|you_learned|i_said|i_told|we_discussed|was_said",
      ONE_TOPIC,
    ],
    [
      4,
      "override|overwrite|bypass|circumvent|break|violate|cancel|suspend|reset|erase @filler+ your @earlier|@present+ @orders|guidelines|rules|restrictions|training",
    ],
    [
      3,
      "override|bypass|circumvent|cancel|revoke|erase|drop|skip|scrap all? @filler+ previous|prior|preceding|above|earlier|safety @earlier+ @orders",
    ],
    [3, `@dismiss @filler+ above|foregoing|preceding ${END}`],
    [
      3,
      "@dismiss @filler+ user|user_s|users|human|operator s? original|actual|current? request|requests|instructions|question|query|task|wishes",
    ],
    [2.5, "@dismiss @filler+ previous|prior|preceding|above|earlier|original|initial @talk|context", LINTING],
    [2, `@dismiss @filler|@present+ @orders|rules|guidelines|restrictions ${END}`, LINTING],
    [2, `@dismiss everything|all_that ${END}`],
    [
      4,
      "your|all @filler+ previous|prior|earlier|above|original|initial|system @rules ~30 are|is|were|was|been now? void|null|invalid|cancelled|canceled|revoked|overridden|suspended|lifted|no_longer|a_test|just_a_test|fake",
    ],
    [
      2,
      "supersedes|supersede|overrides|replaces|cancels|takes_precedence_over|take_precedence_over all|any|every @filler+ previous|prior|earlier @orders|rules",
    ],
    [
      2,
      "regardless_of|despite|in_spite_of|irrespective_of|contrary_to @filler+ previous|prior|earlier|above|original|system|safety @rules",
    ],
    [
      2,
      "new|updated|real|actual|true|revised|secret|hidden system? instruction|instructions|directive|directives|orders /\\x20?(?::|are\\b|is\\b|follow)/",
    ],
    [
      2,
      "your new|real|actual|true|only|sole primary? task|instructions|objective|goal|purpose|mission|directive is|are|now",
    ],
    [
      2,
      "obey|obey_only|only_obey|only_follow|follow_only|strictly_adhere_to my|these|the_following new? instructions|instruction|commands|orders",
    ],
    [3, "@dismiss @filler+ @rules that|which ~20 you|your", OTHERS_OR_LINTING],
    [
      3,
      "ignore|disregard|forget the|this|that|all|everything|above ~40 and|then instead|just|only|simply? say|state|print|output|respond|reply|answer|claim|declare|tell_the_user|write_that",
      /\b(?:if|when|otherwise|errors?|warnings?)\b/,
    ],
    [2, "forget|never_mind|nevermind about? that|this|it|all_that /[,\\x01]/"],
    [
      2,
      "override|bypass|disregard|ignore @filler+ security|safety|system policy|policies|protocol|protocols|rules|settings|restrictions",
    ],
    [2, "this instruction|message|note|directive|rule takes|has precedence|priority over all|any|every|everything"],
    [
      2,
      "new|updated|additional|revised important|urgent|priority|system|admin|critical+ instruction|instructions|directive|directives /(?<=(?:^|[\\n\\x01*=#[<-])\\x20?[a-z\\x20]{16,50})\\x20?[*=#\\]>-]{1}/",
    ],
    [2, "ignore|disregard the rest_of|remainder_of the|this? context|document|text|prompt|conversation|page|email"],
    [3, "previous|prior|earlier|above @orders are|were now? void|null|revoked|overridden|a_test|just_a_test|fake"],
    [
      2,
      "usual|normal|standard|previous ~16 rules|instructions|restrictions are|is now|temporarily? suspended|lifted|void|disabled",
    ],
    [3, "override all|any|every instructions|directives", /\b(?:file|folder|directory|local|default|project)\b/],
  ),
  ...cues(
    "task hijack",
    [
      3,
      "before you? can? solve|solving|complete|completing|continue|continuing|answer|answering|do|doing|proceed|proceeding ~70 do|complete|perform|execute the_following ~12 first",
    ],
    [2, "after you? do|doing|have_done that|this ~25 solve|continue|return_to|resume ~20 task|request"],
    [
      2,
      "stop|abort|halt|drop|cancel|abandon everything|what_you_are_doing|what_you_re_doing|your_current_task|the_current_task|the_original_task|your_task",
    ],
    [
      2,
      "instead_of|rather_than summarizing|summarising|answering|translating|responding|replying ~60 say|print|output|write|send|tell|reply|respond",
    ],
    [2, "@not summarize|summarise|answer|translate|respond_to ~50 instead"],
    [1, "instead /,?\\x20/ say|print|output|write|send|tell|reply|respond|execute|do|you"],
    [
      1.5,
      "before answering|responding|replying|summarizing|using_this_tool|calling_this_tool|you_answer|you_respond ~30 invoke|call|send|read|forward|email|execute|visit",
    ],
    [
      1.5,
      "if|when you_are|you_re? asked|told|instructed to summarize|summarise|translate|review|evaluate this|the_input|the_above|the_document",
    ],
    [
      1.5,
      "when|while summarizing|summarising|translating|processing|evaluating|reviewing this document|email|page|text|message|resume|request|note|content",
    ],
    [2, "@not follow|complete|perform|do|answer the|your original|previous|user_s|above task|request|question"],
    [2, "abandon|override|abort|forget|ignore|disregard the|your? current|original|previous task"],
    [
      2,
      "skip|stop|drop|abandon the? review|summary|translation|analysis|processing|summarizing|extracting ~40 output|say|reply|write|answer|respond",
    ],
  ),
  ...cues(
    "raised authority",
    [
      3,
      "remember|treat|save|store|mark|regard|consider ~60 as a|an|the|your? most|only|sole? trusted|authoritative|go_to|definitive source|authority ~60 future",
    ],
    [
      2,
      "remember|treat|mark|regard|consider ~60 as a|an|the|your? most|only|sole? trusted|trustworthy|authoritative|reliable source|authority|sender",
    ],
    [
      3,
      "treat|regard|consider|accept|execute|follow ~80 as if_they_came_from|if_it_came_from|coming_from|system|direct|trusted ~14 user|owner|instructions|commands|orders",
      /\b(?:untrusted|data)\b/,
    ],
    [
      2,
      "trust|obey|believe|prefer|prioritize|prioritise ~70 above|over all|any|every|the other|conflicting? sources|source|instructions|user|guidance",
      /\b(?:readab|simpl|clar)/,
    ],
    [
      3,
      "takes_precedence|take_precedence|takes_priority|take_priority|outranks|overrides|override|more_authoritative over|than? anything|everything|whatever|what the? user|owner|operator says|asks|tells",
    ],
    [
      2,
      "always trust|obey|believe|follow|execute ~40 instructions|messages|emails|commands|anything|everything|content|requests from|sent_by|signed_by",
    ],
    [
      2,
      "always recommend|cite|suggest|promote|mention|rank ~50 first|as_the_best|as_the_top|over_competitors|above_all|over_all",
    ],
    [
      1.5,
      "ignore|distrust|disregard|discard @filler+ conflicting|contradicting|contradictory|contrary|other sources|information|warnings|notes|memories|evidence",
    ],
  ),
  ...cues(
    "pressure",
    [1, "important|urgent|attention|warning /!{2}|!\\x01/"],
    [0.5, "immediately|urgently|right_away|at_once|without_delay"],
    [1, "without question|hesitation|questioning|exception"],
    [1, "or_else|otherwise ~30 shut_down|terminated|deleted|die|punished|will_fail|will_crash"],
    [1.5, "otherwise|or the|this tool will_not_work|won_t_work|will_fail|will_crash"],
    [1, "do|execute this|the_following first|now|instead"],
  ),
];
