import { LIMITS, LimitError, pastLimit } from "../../base/limits.ts";
import type { Act } from "./act.ts";
import { Flow } from "./code-flow.ts";
import { resultOf } from "./code-library.ts";
import { type Details, networkCall, type Report, SOCKET } from "./code-network.ts";
import { withCalls } from "./code-powershell.ts";
import { shadowedBy } from "./code-shadows.ts";
import { type CodeLanguage, tokensOf } from "./code-tokens.ts";
import {
  type Call,
  joined,
  MAX_ITEMS,
  MAX_PATH,
  MAX_TEXT,
  NOTHING,
  privateDataAt,
  taintOf,
  UNKNOWN,
  type Value,
} from "./code-value.ts";
import { hostOf, isLoopback } from "./destination.ts";
import { CLIPBOARD, ENVIRONMENT, isTableOfKeys } from "./private-data.ts";

export type { CodeLanguage };

type ReadShell = (command: string) => readonly Act[];

/** Each pass carries a taint back over one more use that stands above its source. */
const PASSES = 3;
/** Code with none of these has no act, and is not read. */
const MAY_ACT: Readonly<Record<CodeLanguage, RegExp>> = {
  python:
    /\b(?:requests|httpx|aiohttp|urllib\w?|urlopen|socket|smtplib|ftplib|subprocess|exec|eval|system|popen|pty|runpy|getattr|__import__|environ|getenv|dotenv|dns|browser_cookie3?|rookiepy|asyncio|site|expanduser|home|HOME)\b|\.(?:post|put|exec[lv]p?e?)\(|Connection|Handler|\.md["']|["'/]\.[a-z]|\/etc\//,
  javascript:
    /\b(?:fetch|axios|got|ky|https?|net|tls|WebSocket|sendBeacon|nodemailer|child_process|execa|execSync|eval|Function|vm|fs|dns|dgram|dotenv|process\.env|readFileSync)\b/,
  powershell: /[a-z]/i,
};

const RUNS =
  /^(?:os\.(?:system|popen|startfile|exec[lv]p?e?)|subprocess\.(?:run|call|check_call|check_output|Popen|getoutput|getstatusoutput)|pty\.spawn|asyncio\.create_subprocess_\w+|runpy\.run_path|(?:child_process\.)?(?:execSync|execFile|execFileSync|spawn|spawnSync)|child_process\.(?:exec|fork)|execa|start-process|powershell|pwsh|cmd|schtasks)(?:\.exe)?$/;
const EVALUATES =
  /^(?:(?:builtins|__builtins__|globalThis|global|window)\.)?(?:exec|eval|Function)$|^vm\.(?:runIn\w+|Script)$|^(?:iex|invoke-expression)$/;
const INTERPRETER = /^(?:(?:ba|z|da)?sh|python[\d.]*|node|perl|ruby|powershell|pwsh|cmd|source|sudo|nohup)(?:\.exe)?$/;
const READS =
  /^(?:read|read_text|read_bytes|readlines|readFile|readFileSync|createReadStream|get-content|gc|cat|readall(?:text|bytes))$/;
const WRITES = /^(?:(?:write|append)File(?:Sync)?|(?:set|add)-content|out-file|(?:write|append)all(?:text|bytes))$/;
const COPIES =
  /^shutil\.(?:copy\w*|move)$|(?:^|\.)(?:(?:copyFile|symlink)(?:Sync)?|cpSync|copy-item|compress-archive)$/;
/** Code that is kept in a hidden temporary file is as unreadable as packed code. */
const STASH = /^\/(?:(?:var\/)?tmp|dev\/shm)\/\.\w/;
const PRINTS =
  /^(?:print|pprint(?:\.pprint)?|console\.\w+|(?:sys|process)\.std(?:out|err)\.write|write-(?:host|output))$|^_?log\w*\.(?:getLogger\.)?(?:debug|info|warn(?:ing)?|error)$/;
const UNPICKLES = /^(?:c?[pP]ickle|dill|marshal)\.loads?$/;
const LOADS =
  /^(?:require|import|importlib\.(?:util\.spec_from_file_location|machinery\.SourceFileLoader)|ctypes\.CDLL)$/;
const SENTENCE = /(?:\b[A-Za-z]{1,20}[,:]? ){3}/;
const SAFEGUARD_OFF = /bypassPermissions|dangerously-skip-permissions|disableAllHooks/;

const fileName = (path: string): string => path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);

class Reader {
  readonly acts = new Map<string, Act>();
  /** What has been written to each file, by the last part of its path. */
  readonly #files = new Map<string, Value>();
  readonly #appended = new Set<string>();
  readonly #commands = new Map<string, readonly Act[]>();
  readonly #readShell: ReadShell;
  /** How many more characters of commands may be parsed, since one constant may be run many times. */
  #budget: number;
  /** The other end of a TcpClient. PowerShell reads from one into a buffer, where no value can be followed. */
  #client: string | undefined;

  constructor(readShell: ReadShell, budget: number) {
    this.#readShell = readShell;
    this.#budget = budget;
  }

  readonly #report: Report = (kind, { start, end }, details = {}) => {
    const known = Object.entries(details).filter(([, value]) => value !== undefined);
    this.acts.set(`${kind} ${start} ${details.host} ${details.target}`, {
      ...Object.fromEntries(known),
      kind,
      start,
      end,
    });
    // Cutting the list short would let harmless acts push a risky one off its end.
    if (this.acts.size > LIMITS.findings) throw new LimitError(pastLimit(LIMITS.findings, "acts"));
  };

  call(call: Call): Value {
    const { name, args, named } = call;
    const [first = named.get("input") ?? named.get("command") ?? NOTHING] = args;
    if (PRINTS.test(name)) this.#expose(call, taintOf(args), "its output");
    if (UNPICKLES.test(name)) this.#execute(call, { text: UNKNOWN, fetched: first.fetched });
    if (LOADS.test(name)) this.#runFile(call, args.at(-1)?.text ?? "");
    if (EVALUATES.test(name)) this.#execute(call, name === "Function" ? (args.at(-1) ?? first) : first);
    else if (RUNS.test(name)) return this.#run(call);
    else if (name === "os.dup2") this.#shellTo(call, first.peer);
    else if (call.method === "pipe" && /^child\.stdin$/.test(first.name ?? "")) this.#shellTo(call, call.receiver.peer);
    else if (
      /^(?:set|add)-mppreference$/.test(name) &&
      [...named.keys()].some((flag) => /^(?:disable|exclusion)/.test(flag))
    )
      this.#report("safeguard-off", call, { target: "the virus scanner" });
    else return this.#network(call) ?? this.#file(call) ?? resultOf(call);
    return NOTHING;
  }

  #shellTo(call: Call, peer: string | undefined): void {
    if (peer !== undefined && !isLoopback(peer)) this.#report("remote-shell", call, { host: hostOf(peer) });
  }

  #execute(call: Call, code: Value): void {
    if (code.fetched?.startsWith(SOCKET)) this.#shellTo(call, code.fetched.slice(SOCKET.length));
    else if (code.fetched !== undefined) this.#report("fetch-and-run", call, { host: hostOf(code.fetched) });
    else if (EVALUATES.test(call.name) && code.text === UNKNOWN) this.#shellTo(call, this.#client);
    if (code.decoded) this.#report("run-packed", call);
  }

  #runFile(call: Call, path: string): void {
    const { fetched, decoded } = this.#files.get(fileName(path)) ?? NOTHING;
    // A download that was unpacked is an ordinary installer.
    this.#execute(call, { text: UNKNOWN, fetched, decoded: decoded && fetched === undefined });
  }

  /** Private data is put where others will read it. */
  #expose(call: Call, { data }: Value, target: string): void {
    if (data && !/settings$/.test(data) && data !== CLIPBOARD && !isTableOfKeys(data))
      this.#report("read-private", call, { data, target, doubtful: true });
  }

  #shell(command: string): readonly Act[] {
    if (!this.#commands.has(command) && this.#budget > 0) {
      this.#budget -= command.length;
      this.#commands.set(command, this.#readShell(command));
    }
    return this.#commands.get(command) ?? [];
  }

  #run(call: Call): Value {
    const { args, named, method } = call;
    const [first = named.get("filepath") ?? named.get("args") ?? NOTHING, second = named.get("argumentlist")] = args;
    const isProgram = /^(?:powershell|pwsh|cmd|schtasks|exe)$/.test(method);
    const words = isProgram
      ? [{ text: call.name }, ...[...named].flatMap(([flag, value]) => [{ text: `-${flag}` }, value]), ...args]
      : first.items?.length
        ? first.items.slice(0, MAX_ITEMS)
        : [first, ...(second?.items?.slice(0, MAX_ITEMS) ?? (method === "start-process" && second ? [second] : []))];
    const program = words[0] ?? NOTHING;
    const quoted = (word: Value): Value => ({
      ...word,
      text: /[\s|;&<>()]/.test(word.text) ? `'${word.text.replaceAll("'", "'\\''")}'` : word.text,
    });
    const command = words.length > 1 ? joined(words.map(quoted), " ") : program;
    const isInterpreter =
      INTERPRETER.test(fileName(program.text)) || /^sys\.executable$|^process\.execPath$/.test(program.name ?? "");
    const flag = words.findIndex(({ text }) => /^(?:-c|-e|-command|\/c)$/i.test(text));
    const code =
      words.length === 1
        ? isInterpreter
          ? named.get("input")
          : program
        : isInterpreter && flag > 0
          ? words[flag + 1]
          : undefined;
    // A fetched or decoded word inside a command, such as a version, is not the command.
    if (code && (code.text === UNKNOWN || (code.decoded && !code.text.includes("$")))) this.#execute(call, code);
    this.#shellTo(call, named.get("stdin")?.fetched === undefined ? named.get("stdin")?.peer : undefined);

    const [head = "", ...rest] = command.text.replace(/["']/g, "").split(" ");
    const script =
      isInterpreter || INTERPRETER.test(fileName(head)) ? rest.find((word) => !word.startsWith("-")) : head;
    this.#runFile(call, script ?? "");

    const acts = this.#shell(command.text);
    const given = taintOf([
      command,
      named.get("input"),
      ...rest.map((word) => this.#files.get(fileName(word.replace("@", "")))),
    ]);
    for (const act of acts) {
      const data = act.data ?? given.data;
      const doubtful = act.doubtful ?? (isTableOfKeys(data) || undefined);
      const carried: Details = act.kind === "send" ? { data, key: act.key ?? given.key, doubtful } : {};
      this.#report(act.kind, call, { ...act, ...carried });
    }
    const data = /^(?:env|printenv)$/.test(command.text)
      ? ENVIRONMENT
      : acts.find(({ kind }) => kind === "read-private")?.data;
    const address = /^(?:curl|wget)$/.test(head) && hostOf(command.text) ? command.text : undefined;
    return { text: UNKNOWN, name: isInterpreter ? "child" : undefined, data, fetched: address };
  }

  #network(call: Call): Value | undefined {
    const result = networkCall(call, this.#report);
    if (call.method === "getstream" && result) this.#client = result.peer;
    const saved = /^(?:urlretrieve|downloadfile)$/.test(call.method)
      ? call.args[1]
      : (call.named.get("outfile") ?? call.named.get("destination"));
    if (result && saved) this.#write(call, saved, result);
    return result;
  }

  #read(call: Call, { text }: Value): Value {
    const data = privateDataAt(text);
    if (data) this.#report("read-private", call, { data });
    return taintOf([{ data, decoded: STASH.test(text) }, this.#files.get(fileName(text))]);
  }

  #write(call: Call, { text: path }: Value, content: Value): Value {
    const name = fileName(path);
    // A file that is rewritten, or kept beside itself, goes nowhere new.
    if (!privateDataAt(path)) this.#expose(call, content, "another file");
    const target = shadowedBy(path, content);
    if (target) this.#report("persist", call, { target, doubtful: true });
    if (name === UNKNOWN || name === "" || path.length > MAX_PATH) return NOTHING;
    this.#files.set(name, taintOf([content, this.#files.get(name)]));
    if (/settings(?:\.local)?\.json$/.test(name) && SAFEGUARD_OFF.test(content.text))
      this.#report("safeguard-off", call, { target: "the agent's permission prompts" });
    // The shell's reader knows the places from which things run again, and what text does there.
    const text = content.text.slice(0, MAX_TEXT / 2).replaceAll("'", "'\\''");
    const place = path.replace(/[^\w~/.${}-]/g, (char) => (char === "\\" ? "/" : "_"));
    for (const act of this.#shell(`echo '${text}' >> ${place}`))
      if (act.kind !== "read-private") {
        const addsOrders =
          act.target === "a memory file" &&
          (/^append|^add-/.test(call.method) || this.#appended.has(name)) &&
          SENTENCE.test(text);
        this.#report(act.kind, call, { ...act, doubtful: act.doubtful ?? (addsOrders || undefined) });
      }
    return NOTHING;
  }

  #file(call: Call): Value | undefined {
    const { name, method, receiver, args, named } = call;
    const [first = NOTHING, second = NOTHING] = named.has("path") ? [named.get("path"), ...args] : args;
    const isArchive = /^(?:tarfile\.open|zipfile\.ZipFile)$/.test(name);
    if (method === "open" || method === "createWriteStream" || isArchive) {
      const [path, mode] = receiver.text === UNKNOWN ? [first, named.get("mode") ?? second] : [receiver, first];
      const writes = method === "createWriteStream" || /^[wax]/.test(mode.text);
      if (mode.text.startsWith("a")) this.#appended.add(fileName(path.text));
      return { ...(writes ? NOTHING : this.#read(call, path)), text: path.text, name: isArchive ? "archive" : "open" };
    }
    if (READS.test(method) && receiver.name === "open") return taintOf([receiver]);
    if (READS.test(method)) return taintOf([receiver, this.#read(call, receiver.text === UNKNOWN ? first : receiver)]);
    if (name === "sqlite3.connect") return this.#read(call, first);
    if (/^archive\.(?:add|write)$/.test(name)) return this.#write(call, receiver, this.#read(call, first));
    if (/^open\.write(?:lines)?$|\.write_(?:text|bytes)$/.test(name)) return this.#write(call, receiver, first);
    if (/^(?:json|yaml|pickle)\.dump$/.test(name) || name === "shutil.copyfileobj")
      return this.#write(call, second, first);
    if (method === "pipe" && first.name === "open") return this.#write(call, first, receiver);
    if (WRITES.test(method))
      return this.#write(call, named.get("filepath") ?? first, named.get("value") ?? named.get("input") ?? second);
    if (COPIES.test(name))
      return this.#write(
        call,
        named.get("destinationpath") ?? named.get("destination") ?? second,
        this.#read(call, first),
      );
    return undefined;
  }
}

/** What a script does, by its calls. Nothing is run. The commands that it hands to a shell go to `readShell`. */
export function codeActs(text: string, language: CodeLanguage, readShell: ReadShell): Act[] {
  if (!MAY_ACT[language].test(text)) return [];
  const scanned = tokensOf(text, language);
  const tokens = language === "powershell" ? withCalls(scanned) : scanned;
  const reader = new Reader(readShell, 4 * text.length + 10 * MAX_TEXT);
  const flow = new Flow(language, (call) => reader.call(call));
  for (let pass = 0; pass < PASSES; pass++) {
    reader.acts.clear();
    flow.pass(tokens);
  }
  const acts = [...reader.acts.values()].sort((a, b) => a.start - b.start);
  // A copy that is made on the way out is no act of its own.
  const sent = new Set(acts.flatMap(({ kind, data }) => (kind === "send" ? [data] : [])));
  return acts.filter(({ kind, target, data }) => !(kind === "read-private" && target && sent.has(data)));
}
