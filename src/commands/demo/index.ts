import { command } from "../support/options.ts";
import { print, tell, wantsColour } from "../support/output.ts";

export default command({
  command: "demo",
  describe: "Harm a sample vault, and show each catch and a recovery",
  builder: (yargs) =>
    yargs.options({ keep: { type: "boolean", describe: "Leave the temporary folder in place, to try things on" } }),
  async handler({ keep }) {
    const { demoScenes } = await import("./scenes.ts");
    const { inScratchFolder } = await import("../../base/fs/scratch.ts");
    const { styleFor } = await import("../../report/style.ts");
    const style = styleFor(wantsColour());
    await inScratchFolder(async (folder) => {
      // The demo's history must leave nothing in the user's own state folder.
      process.env.XDG_STATE_HOME = `${folder}/state`;
      let step = 0;
      for (const { title, story, call, report } of demoScenes(folder)) {
        const heading = `${style.inverse(style.bold(` ${++step}. ${title} `))}\n${story}`;
        await print(`${heading}\n\n${style.dim(`$ rotbench ${call}`)}\n${report(style)}\n`);
      }
      if (keep) tell(`the vaults and the keys are in ${folder}`);
    }, keep);
  },
});
