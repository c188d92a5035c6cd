// Preloaded into the CLI. The worker pool never waits, and silently does itself what no worker has answered. This makes
// it wait for each answer, and says on stderr how many came.
const threads = require("node:worker_threads");

/** Only ends a hang. */
const GIVE_UP_MS = 60_000;

if (threads.isMainThread) {
  const receive = threads.receiveMessageOnPort;
  const deadline = Date.now() + GIVE_UP_MS;
  let answers = 0;
  threads.receiveMessageOnPort = (port) => {
    while (Date.now() < deadline) {
      const received = receive(port);
      if (received) {
        answers++;
        return received;
      }
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    }
  };
  process.on("exit", () => require("node:fs").writeSync(2, `${answers} answers from workers\n`));
}
