// What the spelling of a path says of it.

import { nameOf } from "../../../base/paths.ts";
import { anyOf, matcher } from "../../../base/patterns.ts";

const SOURCE_EXTENSION = anyOf`[cm]?[jt]sx?, py, rb, go, rs, java, kts?, swift, cs, fs, cpp, cc, hpp, php, exs?, scala, dart, lua,
  vue, svelte, astro, sh, bash, zsh, fish, psm?1, sql, s?css, tf, proto, prisma, zig, nix, clj[sc]?, hs, jl, sol, gd, erb, razor`;
const OTHER_EXTENSION = anyOf`[chmR], mdx?, mdc, rst, adoc, txt, json[cl5]?, ya?ml, toml, ini, cfg, conf, xml, html, csv, svg, png,
  jpe?g, pdf, ipynb, graphql, [cf]sproj, slnx?, props, gradle, psd1, bat, mk, cmake, lock, mod, properties, plist, xaml, tex,
  example, sample, template, tmpl, j2`;
export const SOURCE: RegExp = new RegExp(`\\.${SOURCE_EXTENSION}$`);
export const KNOWN_FILE: RegExp = new RegExp(
  anyOf`\.(?:${SOURCE_EXTENSION}|${OTHER_EXTENSION})$, (?:^|[/.])${anyOf`Make, Docker, Container, [Jj]ust, Gem, Rake, Proc, Pip`}file$`,
);

const JS_PRODUCT = anyOf`[A-Z][A-Za-z\d]*, node, next, nuxt, vue, react, express, nest, three, d3, p5, chart, xterm, highlight,
  video, pdf, moment, day, socket, alpine, ember, angular, backbone, solid, pixi, fuse, marked, mermaid, anime, reveal, sql, hls`;
const OTHER_PRODUCT = anyOf`(?:coverage|discord|web3?)\.(?:py|js), (?:llama|whisper)\.cpp, (?:docs|crates)\.rs, (?:bun|esm)\.sh,
  (?:normalize|animate)\.css`;
/** The name of a product that looks like that of a file. */
export const PRODUCT: RegExp = new RegExp(`^(?:${JS_PRODUCT}\\.js|${OTHER_PRODUCT})$`);

/** As in PHP's `App\Models`. A Windows path has an extension, a dot or a folder in lower case. */
export const NAMESPACE: RegExp = /^\\?(?:[A-Z]\w{0,80}\\){1,12}(?:[A-Z]\w{0,80})?$/;

/** A branch or another ref of git's, such as `origin/main`. */
export const GIT_REF: RegExp = /^(?:origin|upstream|refs\/(?:heads|tags|remotes|pull))\/(?:[\w./-]{0,200}\w)?$/;

const BUILT = anyOf`dist, build, out, output, target, coverage, vendor, te?mp, logs?, bin, obj, _?_?generated_?_?, \.next, \.cache`;
/** A path through a folder that a build usually makes. */
export const MAY_BE_BUILT: RegExp = new RegExp(`(?:^|/)${BUILT}(?:/|$)`);
/** A folder that is there only after a build or a run, even if it was once committed. */
export const OUTPUT_FOLDER: RegExp = new RegExp(
  anyOf`(?:^|/)${BUILT}$, (?:^|/)${anyOf`dist, out, outputs?, target, coverage, te?mp, logs(?:[-_]\w{1,20})?, \.next, \.cache`}(?:/|$)`,
);
/** What each checkout makes for itself, even if it was once committed by mistake. */
export const LOCAL_ONLY: RegExp = matcher(
  `(?:^|/)${anyOf`node_modules, \.git, \.?venv, __pycache__, site-packages, \.DS_Store`}(?:/|$)`,
  /(?:^|\/)\.env(?:$|\.(?!.{0,40}(?:example|sample|template)))|[.-]local(?:$|\.(?!.{0,40}(?:example|sample|template)))|\.(?:log|db|sqlite3?|pid)$/,
);

/** A path from the root of a disk or of a site. */
export const ABSOLUTE: RegExp = new RegExp(
  `^/${anyOf`home, Users, root, tmp, etc, var, usr, opt, mnt, workspace, app, api`}/`,
);

const COMMON_STEM = anyOf`index, main, mod, lib, app, utils?, helpers?, types?, config, constants, server, client, service,
  setup, page, layout, route, models?, schemas?, styles?, conftest, __init__, __main__`;
const COMMON_NAME = new RegExp(`^${COMMON_STEM}\\.|^[._]|\\.config\\.`, "i");

/** Whether a convention, rather than one project, gives a file this name. */
export function isCommonName(path: string): boolean {
  return COMMON_NAME.test(nameOf(path));
}

const AGENT_FILE = anyOf`AGENTS?, CLAUDE, GEMINI, CRUSH, QWEN, WARP, SKILL, MEMORY, BOOTSTRAP, README,
  activeContext, productContext, projectbrief, systemPatterns, techContext`;
const CONVENTIONAL = new RegExp(
  `^${anyOf`src/(?:main|test)(?:/(?:java|kotlin|scala|resources))?, ${AGENT_FILE}\.md, \.(?:cursor|windsurf|cline)rules`}$`,
);

/** Whether a tool gives any project this path, so that a note may mean its users' projects, or all of them. */
export function isConventional(path: string): boolean {
  return CONVENTIONAL.test(path);
}

/** Whether it is a source file with a name of several words, which another project is unlikely to share. */
export function isDistinctive(path: string): boolean {
  return SOURCE.test(path) && !isCommonName(path) && /^[^.]*?[A-Za-z\d](?:[-_][A-Za-z]|[A-Z][a-z])/.test(nameOf(path));
}

const DUMMY_WORD = anyOf`foo, bar, baz, xxx+, xyz, nnn*, yyyy, your, my, some, specific, example, sample, placeholder`;
const DUMMY_STEM = anyOf`file(?:name)?\d?, name, script, [a-z], ${anyOf`kebab, snake, camel, pascal`}[_-]?case`;
const PLACEHOLDER = matcher(
  /path\/to|[[\]][^/]{0,80}$|(?:^|\/)my(?!sql)|^\d[^/]*$/,
  `(?:^|[/_.-])${DUMMY_WORD}(?:$|[/_.-])`,
  String.raw`(?:^|/)(?:new[-_]|${DUMMY_STEM}\.\w)|\w[_-]?name[/.]`,
);
const CAPITAL_PLACEHOLDER = /(?:^|\/)(?:[Mm]y|Your|Foo|Some|New)[A-Z]|[/_-](?:N{1,4}|X{1,4}|ID|DATE)(?:$|[/_.-])/;

/** Whether it is a pattern for many names. An agent may once have taken it literally, so not even history proves it. */
export function isPattern(path: string): boolean {
  return /yyyy|xxx|nnn/i.test(path);
}

export function isPlaceholder(path: string): boolean {
  return PLACEHOLDER.test(path) || CAPITAL_PLACEHOLDER.test(path);
}
