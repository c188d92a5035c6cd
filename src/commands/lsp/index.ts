import { RotbenchError } from "../../base/errors.ts";
import { load } from "../../base/lazy.ts";
import { defineCommand } from "../support/command.ts";
import { wholeNumberFlag } from "../support/options.ts";

export default defineCommand({
  usage: "lsp",
  describe: "Show findings in an editor as you type, as a language server",
  options: {
    stdio: { type: "boolean", describe: "Speak on stdin and stdout, which is the only transport" },
    // The library reads this one from the arguments itself.
    clientProcessId: wholeNumberFlag("clientProcessId", "End when this process does; some editors pass it"),
  },
  examples: { "lsp --stdio": "The command to give your editor" },
  epilogue: "Exit 0: the editor shut it down. Exit 1: the editor left without that. Exit 2: could not start.",
  async run({ stdio }) {
    if (!stdio) throw new RotbenchError("lsp speaks only on stdin and stdout; run `rotbench lsp --stdio`");
    const { serve } = await import("./server.ts");
    const { createConnection } = load<typeof import("vscode-languageserver/node")>("vscode-languageserver/node");
    // Given no streams, the library would choose a transport from the arguments.
    serve(createConnection(process.stdin, process.stdout));
  },
});
