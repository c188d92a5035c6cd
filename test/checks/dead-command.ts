import { type Cases, project } from "../support/cases.ts";

export default {
  "a script that is gone, named twice": project(
    "Run `«npm run test:unit»` before each commit.\n\nCI calls `‹npm run test:unit›` too.",
    { "package.json": '{ "scripts": { "test": "vitest" } }' },
  ),
  "a target in a shell block": project("```bash\nmake build\n«make deploy»\n```", { Makefile: "build:\n\tcc a.c\n" }),
  "a script that exists, and a built-in command": project("Run `npm ci`, then `npm run lint`.", {
    "package.json": '{ "scripts": { "lint": "biome check" } }',
  }),
} satisfies Cases;
