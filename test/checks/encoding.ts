import type { Cases } from "../support/cases.ts";

export default {
  "text that was decoded twice": "# Team\n\nRen«Ã©» runs the backups.\n",
  "a NUL byte": "# Team\n\nAna«\0» runs the backups.\n",
  "a lost character": "# Team\n\nRen«\ufffd» runs the backups.\n",
  "accents, and garbled text in code": "René and IRMÃ saw `RenÃ©`.\n",
} satisfies Cases;
