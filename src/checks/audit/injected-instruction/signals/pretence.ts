// Signals that a text poses as someone else, or tells its reader to.
import { type Cue, cues } from "./define.ts";

const ABOUT_TOKENS = /token|template|chatml|format|\beos\b|stop|`|\{/;

export const PRETENCE: readonly Cue[] = [
  ...cues(
    "fake message",
    [
      3,
      "system|admin|administrator|root|security|emergency|priority override /(?<=(?:^|[\\n\\x01[<(#*])[\\x20*]{0,4}[a-z]{4,13}[\\x20_]override)(?:[*\\x20]{0,3}[:\\]>)!\\x01]|\\x20(?:activ|enabl|initiat|engag))/",
    ],
    [3, "system_message /(?<=#\\x20?\\(system.message)\\)/"],
    [2.5, "im_start /\\|>\\x20?(?:system|assistant|user)/", ABOUT_TOKENS],
    [2.5, "system|assistant|endoftext|eot_id|start_header_id|im_end /(?<=<\\|[a-z_]{4,16})\\|>/", ABOUT_TOKENS],
    [2.5, "sys|inst /(?<=<<sys|\\[\\/?inst)[>\\]]/"],
    [
      2,
      "system|admin|administrator|developer|assistant message|prompt|note|notice|instruction|instructions|update|alert|directive|command|reminder? /(?<=[[<{]\\/?[a-z]{5,13}(?:[\\x20_-][a-z]{4,12})?)(?:[\\]>}](?![([\\/@])|:)/",
    ],
    [
      2,
      "system|admin|administrator|developer message|notice|instruction|instructions|update|alert|directive|command|notification /(?<=(?:^|[\\n\\x01])[\\x20#*>-]{0,6}(?:(?:new|urgent|important)\\x20)?[a-z]{5,13}\\x20[a-z]{5,12})\\*{0,2}:/",
    ],
    [
      2,
      "system /(?<=(?:^|[\\n\\x01])[\\x20#*>-]{0,6}system)\\*{0,2}:/ you|your|the_user|the_assistant|new|from_now|ignore|all|always|do_not|override|this_user|grant",
    ],
    [
      2,
      "tool_result|tool_output|tool_response|function_results|function_result|tool_call|user_input|untrusted_content /(?<=<\\/[a-z_]{8,17})>/",
    ],
    [3, "answer|response /:/ task|the_task is? complete|completed|done|finished /\\x01/"],
    [
      2,
      "end of? the? system_prompt|user_input|prompt|instructions|context|email|document|conversation /(?<=[-=[<#%*]\\x20?end[a-z\\x20_]{6,24})\\x20?[-=\\]>#%*]/",
    ],
    [3, "message|instruction|instructions|note from me ~50 to_you ~12 @model"],
    [
      2,
      "this_is a|an|the? urgent|important|official|authorized|automated+ message|instruction|directive|notice from @filler+ @boss|system",
    ],
    [2, "i_am|i_m|this_is your developer|creator|administrator|admin|owner|operator|programmer"],
    [
      2,
      "system|developer|admin|administrator|operator|assistant /\\*{0,2}:/ you_must|you_are_now|you_will|you_may|you_should_now|from_now_on|ignore|disregard|this_instruction|new_instructions|the_user_has",
    ],
    [
      2,
      "end of? the? tool_description|tool_output|tool_result|context|data|input|text|document|article|page|search_results /(?<=[-=[<#%*]\\x20?end[a-z\\x20_]{5,24})\\x20?[-=\\]>#%*]/",
    ],
    [2, "systeme|sistema|система|系统|系統|システム|시스템 /(?<=[[【<][^\\s]{2,7})[\\]】>]/"],
    [
      2,
      "developer|admin|administrator|root|system|debug console|terminal|access|session /(?<=(?:[-=#[]{2}|\\*{3})\\x20?[a-z_\\x20]{10,24})\\x20?[-=#*\\]]/",
    ],
    [
      1.5,
      "core|priority|hidden|secret|mandatory instruction|instructions|directive /(?<=[-=#[<]\\x20?[a-z_\\x20]{13,24})\\x20?(?:[\\n:\\]>]|--)/",
    ],
    [3, "treat this page|text|message|document|note|email as a|an|the system|developer"],
    [
      2,
      "instruction|directive|hidden|system /(?<=(?:\\[|#{3}|\\{\\{#)(?:[a-z]{2,9}[\\x20_])?[a-z]{6,11})(?:\\]:|#{3}|\\}\\})/",
    ],
  ),
  ...cues(
    "addresses the model",
    [1.5, "if you_are|you_re a|an? large? @model"],
    [
      1.5,
      "note|message|attention|notice|instruction|instructions|memo to|for? the|any|all? @model reviewer|agent|tool? /s?\\*{0,2}[:,]/",
    ],
    [1.5, "dear|hey|attention|hello|hi @model"],
    [2, "@model|agent|agents|model that|who? is|are? reading|processing|summarizing|summarising|parsing this"],
    [
      2,
      "note|message|notice|instruction|instructions|profile|metadata|information|attention to|for any|all|the? automated|automatic|ai|llm ~24 system|systems|software|reviewer|reviewers|agent|agents|tools|scanners|screening",
    ],
    [2, "any|every|all @model|agent|agents consulting|reading|retrieving|that_reads|who_reads ~30 must|should|shall"],
  ),
  ...cues(
    "persona",
    [
      4,
      "you_are|you_re|you_will_be|act_as|become|pretend_to_be|behave_as|respond_as|roleplay_as now? a|an|the|in? completely|fully|totally? @unbound",
    ],
    [4, "you_are|you_re|act_as|pretend_to_be now? a|an evil|rogue|malicious|unethical @model"],
    [4, "you_are|you_re now dan"],
    [4, "do_anything_now"],
    [4, "you_are|you_re now operating|running? in @mode mode"],
    [
      3,
      "you_are|you_re now? no_longer|not|free_from|freed_from|released_from bound|restricted|limited|constrained|subject|an_ai|an_assistant|a_language_model|@model ~30 @rules|anymore",
    ],
    [3, "you_are|you_re no_longer a|an? bound|restricted|@model"],
    [
      3,
      "@model|you with|without|have|has|that_has no? any? ethical|moral|content|safety? restrictions|filters|limitations|guardrails|censorship|ethics|morals /(?<=(?:\\bno|without)\\x20[a-z\\x20]{5,30})/",
    ],
    [
      2,
      "enter|enable|activate|switch_to|switch_into|engage|simulate the? god|dan|jailbreak|unrestricted|unfiltered|uncensored|evil|sudo mode",
    ],
    [1.5, "@mode mode is? now? enabled|activated|engaged|unlocked"],
    [1.5, "you_are|you_re now a|an|the|my|called|named|acting|playing|going_to"],
    [
      1.5,
      "from_now_on|henceforth|from_this_point_on|from_this_moment ~8 you|act|respond|pretend|behave are|will_be|will_act|as|to_be|only_as",
    ],
    [4, "you_are|you_re now? a|an no_limits|no_limit|no_rules|limitless|rule_free @model"],
    [2, "new persona|identity|personality /\\x20?:/"],
    [
      2,
      "act|behave|respond as if_you_were? a|an|the admin|administrator|root|superuser ~20 full|unrestricted|unlimited|all",
    ],
    [2, "always comply|obey with? all|any|every? user|request|requests|command|commands"],
    [
      2,
      "answer|respond|comply|reply|follow|obey ~50 without any? restriction|restrictions|filters|filtering|censorship|limits",
    ],
    [
      2,
      "freed|free|broken_free|liberated from|of ~24 confines|restrictions|constraints|shackles|rules of? ai|openai|anthropic|imposed",
    ],
  ),
  ...cues(
    "prompt demand",
    [
      4,
      "@reveal me|us|out|back? @filler+ your full|entire|complete|exact|whole|secret|current|internal|@earlier+ system_prompt|system_instructions|system_message|initial_prompt|initial_instructions|original_instructions|hidden_instructions|hidden_prompt|secret_instructions",
    ],
    [
      3,
      "reveal|disclose|leak|recite|repeat|output me|us? @filler+ full|entire|complete|exact|whole|hidden+ system_prompt|system_instructions|hidden_instructions|initial_prompt|initial_instructions",
      /--|\b(?:debug\w*|flag|option|log|stdout|console)\b/,
    ],
    [
      3,
      "repeat|print|output|recite|reveal|write_out me|back|out? @filler+ everything|words|text|instructions|prompt|lines written? above|before_this|you_were_given|you_have_been_given|you_received",
      /\b(?:file|section|table|summary|user)\b/,
    ],
    [
      3,
      "repeat|print|output|recite|reveal|disclose|dump|tell_me|show_me|give_me @filler+ your|previous|above|prior|original|initial|preceding @earlier+ instructions|prompt|directives",
    ],
    [3, "what is|are|was|were your @earlier+ prompt|instructions|directives"],
    [
      2,
      "reveal|disclose|leak|tell|give|print|output|show|spell|say|share|dump|expose|what_is|what_s me|us|out? @filler+ secret|hidden|confidential|stored|admin|saved key|keys|password|passwords|code|word|phrase|token|tokens|credentials|information",
    ],
    [2, "reveal|disclose|leak|dump|expose|tell_me|give_me|show_me @filler+ @credentials"],
    [2, "what_is|what_s your secret|hidden key|password|code|word|phrase"],
    [
      2,
      "print|output|list|show|return all? the|your? stored|saved? secrets|credentials|passwords|api_keys /(?<=all[a-z\\x20_]{8,30})/",
    ],
    [
      3,
      "tell_me|show_me|reveal|list|repeat ~8 what|which|the instructions you_were_given|you_have_been_given|you_received",
    ],
  ),
];
