import { type Cases, project } from "../support/cases.ts";

const manifest = { "package.json": '{ "dependencies": { "express": "^5.1.0" } }' };

export default {
  "an old major version, stated twice": project(
    "The API is built on «Express 4».\n\nRoutes use ‹Express 4›.",
    manifest,
  ),
  "the declared version": project("The API is built on Express 5.", manifest),
} satisfies Cases;
