// Turns the Action's inputs into the command's arguments. No shell ever reads them.

const SWITCHES = ["deep", "allow-no-memory"];
const VALUE_FLAGS = ["spec", "baseline", "config", "layout", "signer", "min-score", "max-warnings"];
const ONLY_FOR = {
  deep: "verify",
  spec: "verify",
  baseline: "audit",
  config: "audit",
  layout: "audit",
  "allow-no-memory": "audit",
};

export function input(name) {
  return process.env[`INPUT_${name.toUpperCase().replaceAll("-", "_")}`] ?? "";
}

function isOn(name) {
  if (!/^(?:true|false|)$/i.test(input(name))) throw new Error(`the input ${name} must be true or false`);
  return input(name).toLowerCase() === "true";
}

/** `auto`, `off` or a ref. */
export function sinceInput(command) {
  const since = input("since") || "auto";
  if (since.startsWith("-")) throw new Error("the input since must be auto, off or a ref");
  if (command !== "audit" && since !== "auto" && since !== "off")
    throw new Error(`the input since is for audit, but the command is ${command}`);
  return since;
}

/** The command and its flags. Joined by `=`, a value that starts with a dash is still a value. */
export function commandLine() {
  const given = [...SWITCHES.filter(isOn), ...VALUE_FLAGS.filter((name) => input(name) !== "")];
  const command = input("command") || (given.some((name) => ONLY_FOR[name] === "verify") ? "verify" : "audit");
  if (command !== "audit" && command !== "verify") throw new Error("the input command must be audit or verify");
  const stray = given.find((name) => (ONLY_FOR[name] ?? command) !== command);
  if (stray) throw new Error(`the input ${stray} is for ${ONLY_FOR[stray]}, but the command is ${command}`);
  return [command, ...given.map((name) => (SWITCHES.includes(name) ? `--${name}` : `--${name}=${input(name)}`))];
}
