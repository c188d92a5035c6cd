const NOTICE = "<!-- Made by `npm run generate` from src/checks. -->";

function fileBlocks(files) {
  return files.map(({ title, lines }) => {
    const name = title.replace(/^\S+\.\w+/, "`$&`");
    return lines.length === 0 ? name : `${name}\n\n\`\`\`\`text\n${lines.join("\n")}\n\`\`\`\``;
  });
}

function section({ check, call, weight }, { rottenFiles, assumptions, shownFiles }) {
  const { summary, why, leftAlone, help, example } = check;
  return [
    `## In \`rotbench ${call.join(" ")}\``,
    `Level: ${weight}.`,
    `${summary} ${why}`,
    ...(leftAlone ? ["**What is left alone**:", leftAlone.map((item) => `- ${item}`).join("\n")] : []),
    `**Example**, ${assumptions(example)}:`,
    ...fileBlocks(rottenFiles(example)),
    `**To mend it**: ${help.replace(/<!--.*-->/, "`$&`")}.`,
    ...fileBlocks(shownFiles(example.mended)),
  ];
}

/** The pages of docs/checks, by file name. `explanation` is the module that `rotbench explain` prints with. */
export function checkPages(entries, explanation) {
  const ids = [...new Set(entries.map(({ check }) => check.id))].sort();
  const uses = (id) => entries.filter(({ check }) => check.id === id).reverse();
  const pages = ids.map((id) => [
    `${id}.md`,
    [`# ${id}`, NOTICE, ...uses(id).flatMap((entry) => section(entry, explanation))],
  ]);
  const rows = ids.map((id) => {
    const level = (verb) => uses(id).find(({ call }) => call[0] === verb)?.weight ?? "";
    return `| [${id}](${id}.md) | ${level("audit")} | ${level("verify")} | ${uses(id)[0].check.summary} |`;
  });
  const table = ["| Check | `audit` | `verify` | What is wrong |", "|---|---|---|---|", ...rows].join("\n");
  const index = [
    "# Checks",
    NOTICE,
    "`rotbench explain CHECK` prints the same as each page. The tests run every example.",
    table,
  ];
  return Object.fromEntries([["README.md", index], ...pages].map(([name, parts]) => [name, `${parts.join("\n\n")}\n`]));
}
