import type { Cases } from "../support/cases.ts";

export default {
  "a signature that cannot be read": { "a.md": "Text.\n", ".hsm/vault.sig": '«»{"alg": "ed25519", "sig_vers\n' },
  "a vault that is not signed": "Text.\n",
} satisfies Cases;
