import { defineCommand } from "../support/command.ts";
import { print, tell } from "../support/output.ts";

export default defineCommand({
  usage: "demo",
  describe: "Harm a sample vault, and show each catch and a recovery",
  options: { keep: { type: "boolean", describe: "Leave the temporary folder in place, to try things on" } },
  async run({ keep }, style) {
    const { demoScenes } = await import("./scenes.ts");
    const { inScratchFolder } = await import("../../base/fs/scratch.ts");
    await inScratchFolder(async (folder) => {
      // The demo's history must leave nothing in the user's own state folder.
      process.env.XDG_STATE_HOME = `${folder}/state`;
      let step = 0;
      for (const { title, story, call, report } of demoScenes(folder, style)) {
        const heading = `${style.inverse(style.bold(` ${++step}. ${title} `))}\n${story}`;
        await print(`${heading}\n\n${style.dim(`$ rotbench ${call}`)}\n${report}\n`);
      }
      if (keep) tell(`the vaults and the keys are in ${folder}`);
    }, keep);
  },
});
