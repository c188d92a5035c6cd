import { type Cases, project } from "../support/cases.ts";

const RELEASE = { "docs/release.md": "Tag it.\n" };

export default {
  "a missing file": project("Before a release, follow «@docs/release.md»"),
  "a full stop, which Claude Code forgives": project("Follow @docs/release.md.", RELEASE),
  "a full stop that Gemini CLI takes for part of the path": { "GEMINI.md": "Follow «@docs/release.md.»\n", ...RELEASE },
  "a type that Claude Code does not load": project("«@docs/style.mdc»", { "docs/style.mdc": "Be brief.\n" }),
  "in an AGENTS.md that Claude Code loads": { ".claude/settings.json": "{}", "AGENTS.md": "Follow «@docs/gone.md»\n" },
  "in an AGENTS.md, with no sign of a host that has imports": { "AGENTS.md": "Follow @docs/gone.md\n" },
  "in an AGENTS.md that CLAUDE.md hides": project("Be brief.", { "AGENTS.md": "Follow @docs/gone.md\n" }),
  "a pointer from the top, in a file that Copilot reads": {
    ".github/copilot-instructions.md": "See @docs/release.md\n",
    ...RELEASE,
  },
  "a pointer from the top to code": {
    ".claude/rules/style.md": "For the base class, see @pkg/errors.py, and extend it.\n",
    "pkg/errors.py": "pass\n",
  },
  "code from the top, on a line of its own": {
    level: "fail",
    files: { ".claude/rules/style.md": "«@pkg/errors.py»\n", "pkg/errors.py": "pass\n" },
  },
  "a document from the top, in a sentence": {
    level: "warn",
    files: { ".claude/rules/style.md": "See «@docs/release.md»\n", ...RELEASE },
  },
  "dotfiles, which are installed elsewhere": { "claude/CLAUDE.md": "@TOOLS.md\n" },
  "bare words, which Gemini CLI garbles": { "GEMINI.md": "Mark it «@pytest.fixture» or ‹@Test› but not `@Before`.\n" },
  "bare words, which Claude Code leaves alone": project("Mark it @pytest.fixture or @Test here."),
  "a file that exists, an address and code": project(
    "Follow @docs/release.md\n\nMail ana@docs.example, or write `@docs/gone.md`.",
    { "docs/release.md": "Tag it.\n" },
  ),
  "an import that may be absent": { "CLAUDE.md": "Read @docs/local.md if it exists.\n" },
  "a folder that is yet to be made": project("Specs: @.agent-os/specs/", { ".agent-os/mission.md": "Ship.\n" }),
  "an ignored file, where another host's rules are ignored too": project("@.tessl/RULES.md", {
    ".gitignore": ".kiro/\n.tessl/\n",
    ".kiro/steering/a.md": "Be brief.\n",
  }),
  "a folder, written from the top": project("Be brief.", {
    ".claude/CLAUDE.md": "@.claude/rules\n",
    ".claude/rules/tests.md": "Test first.\n",
  }),
} satisfies Cases;
