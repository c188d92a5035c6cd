import { defineHost, instructionFiles } from "../define.ts";

const FILES = /\/\.github\/(?:copilot-instructions|instructions\/.+\.instructions)\.md$/;

export default defineHost({
  rank: 250,
  layouts: [{ ...instructionFiles("agents-md", FILES), looseKeys: ["applyTo"] }],
});
