import { REPORT_FLAGS, specFlag } from "../support/options.ts";

export const VERIFY_FLAGS = {
  deep: { type: "boolean", describe: "Also check the signature, recall and the search index (--signer implies it)" },
  spec: specFlag("The version of the standard (default: the first)"),
  ...REPORT_FLAGS,
} as const;
