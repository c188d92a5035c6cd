import { defineHost, instructionFiles } from "../define.ts";

/** The rules of Cline and of its fork Roo. */
const FILES = /\/\.clinerules(?:\/.+\.md)?$|\/\.roo\/rules[^/]*\/.+\.md$/;

export default defineHost({ rank: 260, layouts: [instructionFiles("agents-md", FILES)] });
