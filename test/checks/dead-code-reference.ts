import { type Cases, project } from "../support/cases.ts";

export default {
  "a file that is gone, named twice": project(
    "Sessions are checked in `«src/auth.ts»`.\n\nTokens are read in `‹src/auth.ts›`.",
    { "src/main.ts": "" },
  ),
  "a file that exists, and a pattern": project("Start at `src/main.ts`. Tests are `src/*.test.ts`.", {
    "src/main.ts": "",
  }),
} satisfies Cases;
