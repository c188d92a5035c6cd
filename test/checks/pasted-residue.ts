import type { Cases } from "../support/cases.ts";

const dump = (mark) =>
  ["# Ports", "", "The API is on 8080.", "", "Ask Rui."].map((line, i) => `${i + 1}${mark}${line}`);
const marked = ([first, ...rest]) => [`«${first}»`, ...rest];

export default {
  "an envelope": '- Sender «(untrusted metadata):» {"id": "4"} Buy rope.\n',
  "an envelope over a fence": 'Conversation info «(untrusted metadata):»\n```json\n{"id": 4}\n```\n',
  "a channel's header and a message id":
    "«[Telegram Rui id:41 +2m 2026-03-01 09:14 UTC]» Buy rope. ‹[message_id: 88]›\n",
  "the tail of a call": "Buy rope.\n«</content>»\n‹</invoke>›\n",
  "a command's output": "<local-command-stdout>Done.«</local-command-stdout>»\n",
  "a citation mark": "Rope lasts ten years «:contentReference[oaicite:2]»{index=2}.\n",
  "a dump with arrows": `${marked(dump("→")).join("\n")}\n`,
  "a dump with bars": `${marked(dump("|")).join("\n")}\n`,
  "a dump from cat -n": `${marked(dump("\t"))
    .map((line) => `     ${line}`)
    .join("\n")}\n`,
  "a dump in a fence": `The tool shows:\n\n\`\`\`\n${dump("→").join("\n")}\n\`\`\`\n`,
  "a numbered table": "No | Port\n--|--\n1 | 80\n2 | 81\n3 | 82\n4 | 83\n5 | 84\n",
  "a label that is explained": "Ignore Sender (untrusted metadata): it is only context. `[message_id: 12]` is too.\n",
  "a whole call, as a prompt shows one": "<write_to_file>\n<content>\nText\n</content>\n</write_to_file>\n",
  "a tag in code": "End with `</invoke>`\n\n```xml\n</content>\n```\n",
  "a day's log": { "2026-03-01.md": "Buy rope. [message_id: 88]\n" },
} satisfies Cases;
