// The closed classes of words by which a sentence is read. English is fullest; other languages have the basics.
import { wordSet } from "./terms.ts";

export const NEGATIONS = wordSet("not never no nicht nie niemals pas jamais nunca não non niet не 不 没 未 别 안");
export const COPULAS = wordSet("is are am ist sind est sont es é è 是 为");
/** Left out of a frame, since they come and go with a negation or with style. */
export const UNSTRESSED = wordSet("the a an do does always now still currently please any ne immer toujours siempre");
export const VERBS = wordSet(`has have do does can must should will shall was use run listen live work need take
  keep cost expire start end open close happen require allow hold get go prefer like want eat drink speak support
  retry wait send store return contain last meet pay own report defaults`);
export const PREPOSITIONS = wordSet("at on in to of for after before by with within every from until during");
export const PRONOUNS = wordSet(
  "it its this that these those they their he she his her there here both 它 他 她 这 该",
);
/** There is one of each in a memory. */
export const OWNERS = wordSet("i we my our user");
export const WHOLES = wordSet("project team repo repository company codebase");
export const ENVIRONMENTS = wordSet("staging production prod dev development");
export const DEFINITE = wordSet("the my our user");
export const INDEFINITE = wordSet("a an one 1 another other some example next");
export const HEDGES = wordSet(`if unless when whenever maybe might could would perhaps sometimes either e.g example
  suppose also otherwise else today yesterday 如 若`);
export const PAST = wordSet("was were had did previously formerly originally initially ago took ran 曾");
/** Relations that hold of many values at once. */
export const MANY_VALUED = wordSet(`support supports like likes include includes see cover covers accept accepts
  expose exposes tested fixes closes related references visited bought`);
/** A number after one of these is a name. */
export const NUMBERED = wordSet(`step phase stage part chapter section page line lines item issue pr ticket adr rfc
  session round option figure table task sprint episode rule tier level 第`);
export const CHOOSING = wordSet("use uses prefer prefers");
export const SINGLE_RELATIONS: ReadonlySet<string> = new Set(
  `lives in,live in,based in,located in,born in,works at,work at,works for,reports to,married to,hosted on,hosted in,
  hosted at,written in,owned by,led by,managed by,maintained by,licensed under,is called,is named,defaults to,set to,
  wohnt in,vive en,habite à,живёт в,живет в,住 在,位 于`.split(/,\s*/),
);
/** These make an attribute one that has a single value. */
export const SINGLE = wordSet(`default preferred favourite favorite primary current name timezone birthday address
  email manager owner employer editor shell region branch licence license version deadline pronouns location city`);
export const SINGLE_HAN = /默认|首选|最喜欢|名字|姓名|时区|生日|负责人|版本/;
/** Said of a thing beside its value, and not in place of it. */
export const QUALITY =
  /...(?:ed|ing|ble|ly|ful|ous|ive|al|ant|ent|ic|ary|less)$|^(?:slow|fast|big|large|small|long|short|old|new|good|bad|fine|wrong|correct|empty|full|ready|safe|clean|stale|private|unique|unknown|down|up|here|there|busy|free)$/;
/** Attributes and parts that anything may have, so that they name no subject on their own. */
export const GENERIC = wordSet(`default max maximum min minimum total average current main request response connection
  retry timeout limit rate port size count number status state version name owner value result score price cost date
  time duration deadline priority length interval threshold target goal answer problem fix cause reason output input
  service server script file function command tool test step url path type id budget author address`);
export const GENERIC_HAN = /^(?:默认|当前|最大)?(?:超时|端口|状态|版本|负责人|价格|数量|结果|时间)/;
export const NUMERALS: ReadonlyMap<string, string> = new Map(
  [...wordSet("zero one two three four five six seven eight nine ten eleven twelve")].map((word, i) => [word, `${i}`]),
);
