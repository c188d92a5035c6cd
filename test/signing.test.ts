import { createHash, createPublicKey, verify as cryptoVerify } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { keyFile, OWNER, STRANGER, signed } from "./support/keys.ts";
import { expectRefusal, findings, rotbench, verify } from "./support/run.ts";
import { validated } from "./support/schema.ts";
import { makeVault, note, PROJECT, tempFolder, writeFiles } from "./support/vault.ts";

const SIG = ".hsm/vault.sig";
const FAIL = [`fail provenance_integrity ${SIG}`];
const WARN = [`warn provenance_integrity ${SIG}`];
const SAMPLE = path.join(PROJECT, "test/samples/signed-v1");

const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const signatureOf = (dir) => validated("hsm-vault-sig", JSON.parse(fs.readFileSync(path.join(dir, SIG), "utf8")));
const pinned = async (dir, signer = OWNER.publicKey) => findings(await verify(dir, { signer }));

function copyOfSample() {
  const dir = makeVault();
  fs.cpSync(SAMPLE, dir, { recursive: true });
  return dir;
}

describe("sign", () => {
  test("writes the standard's signature, as node:crypto confirms", async () => {
    // In code-point order, which for the last two is not JavaScript's.
    const covered = [".hidden/a.md", "MEMORY.md", "a.md", "a/b.md", "raw/c.md", "\uff5e.md", "\u{1f600}.md"];
    const dir = makeVault({
      ...Object.fromEntries(covered.map((name) => [name, `${name}\r\nCR\rLF\n`])),
      ".hsm/left-out.md": "x",
      "left-out.txt": "x",
    });
    fs.symlinkSync("a.md", path.join(dir, "link.md"));
    const { code, stdout, stderr } = await rotbench(["sign", dir, "--key", keyFile()]);
    expect({ code, stdout }).toEqual({ code: 0, stdout: `${OWNER.publicKey}\n` });
    expect(stderr).toMatch(
      /^rotbench: signed 7 files .*\nrotbench: not signed: link\.md .*\nrotbench: --signer fails .*\n$/,
    );

    const { vault_hash, signer_pubkey, signature } = signatureOf(dir);
    expect(vault_hash).toBe(sha256(covered.map((name) => `${name}\n${sha256(`${name}\nCR\nLF\n`)}\n`).join("")));
    expect(signer_pubkey).toBe(OWNER.publicKey);
    const x = Buffer.from(OWNER.publicKey, "hex").toString("base64url");
    const key = createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x } });
    expect(cryptoVerify(null, Buffer.from(vault_hash), key, Buffer.from(signature, "hex"))).toBe(true);
  });

  test("warns about a key that others can read", async () => {
    const key = keyFile();
    fs.chmodSync(key, 0o644);
    const { code, stderr } = await rotbench(["sign", makeVault({ "a.md": note() }), "--key", key]);
    expect({ code, stderr }).toEqual({ code: 0, stderr: expect.stringContaining("chmod 600") });
  });

  test.for([
    ["is missing", "absent", /no key at absent.*keygen/],
    ["is not 32 bytes", "short", /short is not a key/],
    ["is in the vault", "vault/key", /inside the vault/],
    ["is a symlink into the vault", "link-in", /inside the vault/],
    ["is a symlink that lies in the vault", "vault/link-out", /inside the vault/],
  ])("refuses a key that %s", async ([, key, reason]) => {
    const dir = makeVault({ "a.md": note(), key: OWNER.seed, "../short": "short" });
    fs.symlinkSync("vault/key", path.join(dir, "../link-in"));
    fs.symlinkSync(keyFile(), path.join(dir, "link-out"));
    expectRefusal(await rotbench(["sign", "vault", "--key", key], { cwd: path.dirname(dir) }), reason);
    expect(fs.existsSync(path.join(dir, ".hsm"))).toBe(false);
  });

  test("writes nothing through a symlinked .hsm", async () => {
    const [dir, outside] = [makeVault({ "a.md": note() }), tempFolder()];
    fs.symlinkSync(outside, path.join(dir, ".hsm"));
    expectRefusal(await rotbench(["sign", dir, "--key", keyFile()]), /\.hsm is a symlink/);
    expect(fs.readdirSync(outside)).toEqual([]);
  });
});

describe("--signer", () => {
  test.for([
    ["hex", (key) => key.publicKey],
    ["upper-case hex", (key) => key.publicKey.toUpperCase()],
    ["a key file", (key) => keyFile(key.seed)],
    ["a file of hex", (key) => keyFile(`${key.publicKey}\n`)],
  ])("takes %s", async ([, signerFor]) => {
    const { code, report } = await rotbench(["verify", "--json", "--signer", signerFor(OWNER), SAMPLE]);
    expect({ code, findings: report.findings }).toEqual({ code: 0, findings: [] });
    expect(await pinned(SAMPLE, signerFor(STRANGER))).toEqual(FAIL);
  });

  test("refuses a key file that the vault holds", async () => {
    const dir = writeFiles(copyOfSample(), { "owner.pub": OWNER.publicKey });
    expectRefusal(await rotbench(["verify", "--signer", path.join(dir, "owner.pub"), dir]), /inside the vault/);
  });

  test("fails a vault whose signature was removed", async () => {
    const dir = copyOfSample();
    fs.rmSync(path.join(dir, SIG));
    expect(await pinned(dir)).toEqual(FAIL);
  });

  test("warns after an edit, until the owner, and nobody else, signs again", async () => {
    const dir = writeFiles(copyOfSample(), { "new.md": note() });
    expect(await pinned(dir)).toEqual(WARN);
    expect(await pinned(await signed(dir, STRANGER))).toEqual(FAIL);
    expect(await pinned(await signed(dir, OWNER))).toEqual([]);
  });
});

describe("a vault signed in format version 1", () => {
  test("still verifies", async () => {
    expect(signatureOf(SAMPLE).sig_version).toBe(1);
    expect(await verify(SAMPLE, { signer: OWNER.publicKey })).toMatchObject({ score: 100, notes: 3, findings: [] });
    expect(findings(await verify(SAMPLE, { deep: true }))).toEqual(WARN);
  });

  test("gets the same signature today", async () => {
    const dir = copyOfSample();
    fs.rmSync(path.join(dir, SIG));
    expect(signatureOf(await signed(dir))).toEqual({ ...signatureOf(SAMPLE), ts: expect.any(String) });
  });

  test.for([
    ["vault_hash", "0".repeat(64)],
    ["signature", "0".repeat(128)],
    ["signature", "f".repeat(128)],
    ["signer_pubkey", STRANGER.publicKey],
    ["signer_pubkey", "f".repeat(64)],
    ["alg", "none"],
    ["sig_version", 2],
  ])("fails with another %s (%#)", async ([key, value]) => {
    const dir = writeFiles(copyOfSample(), { [SIG]: JSON.stringify({ ...signatureOf(SAMPLE), [key]: value }) });
    expect(findings(await verify(dir, { deep: true }))).toEqual(FAIL);
  });
});

test("sign takes any folder in which it covers a file, and no other", async () => {
  const dir = makeVault({ "MEMORY.md": "- Prefers tabs.\n" });
  expect((await rotbench(["sign", dir, "--key", keyFile()])).stderr).toMatch(/signed 1 file /);
  const audited = async () => (await rotbench(["audit", dir, "--signer", OWNER.publicKey, "--max-warnings", "0"])).code;
  expect(await audited()).toBe(0);
  writeFiles(dir, { "MEMORY.md": "- Prefers spaces.\n" });
  expect(await audited()).toBe(1);

  const uncovered = makeVault({ "a.markdown": note() });
  expectRefusal(await rotbench(["sign", uncovered, "--key", keyFile()]), /holds no notes to sign/);
  expect(fs.readdirSync(uncovered)).toEqual(["a.markdown"]);
});
