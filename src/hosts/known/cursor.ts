import { defineHost, instructionFiles } from "../define.ts";

const FILES = /\/\.cursor\/rules\/.+\.mdc$|\/\.cursorrules$/;

export default defineHost({
  rank: 240,
  layouts: [{ ...instructionFiles("agents-md", FILES), looseKeys: ["globs", "description"] }],
});
