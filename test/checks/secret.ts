import type { Cases } from "../support/cases.ts";
import { login, noise } from "../support/credentials.ts";

const TOKEN = `ghp_${noise("case", 36)}`;

export default {
  "a token, twice": `# CI\n\nThe token is «${TOKEN}».\nUse \`‹${TOKEN}›\`.\n`,
  "only the password of a URL": `Read from ${login("postgres", "reader", "«plum-otter-lantern»", "db.harbour.internal/sales")}.\n`,
  placeholders: `Use ghp_${"x".repeat(36)} and ${login("postgres", "reader", "$PASSWORD", "db.harbour.internal")}.\n`,
  "the login of a manual": `It reads ${login("postgres", "scott", "tiger", "192.168.0.7/sales")}.\n`,
  "a piece of encoded data": `Found: ${["AKIA", "AAQAAAGAAEAAZAAB"].join("")}\n`,
  "a labelled password in a skill's manual": {
    files: {
      ".claude/skills/sync/SKILL.md": "---\nname: sync\ndescription: Syncs.\n---\nSee the manual.\n",
      ".claude/skills/sync/references/manual.md": `password: «${noise("manual", 16)}»\n`,
    },
    level: "warn",
  },
  "a manual's login to a made-up firm": {
    "raw/manual.md": `Set ${login("https", "public", "wombat", "proxy.corp.dev/simple")}.\n`,
  },
  "the same login in a note": `Set ${login("https", "public", "«wombat»", "proxy.corp.dev/simple")}.\n`,
  "a manual's chosen password for a real host": {
    files: { "raw/manual.md": `Set ${login("https", "public", "«wombat»", "proxy.harbour.dev/simple")}.\n` },
    level: "warn",
  },
  "a manual's generated password": {
    files: {
      "raw/manual.md": `Set ${login("https", "public", `«${noise("login", 20)}»`, "proxy.corp.dev/simple")}.\n`,
    },
    level: "fail",
  },
  "an nginx directive": { "notes/proxy.md": "It has proxy_pass `tillcase-waha:3000` behind TLS.\n" },
  "a rule for passwords in the place of one": { "notes/search.md": "SEARCH_PASSWORD=At_Least_8_Chars_Upper_Lower!\n" },
} satisfies Cases;
