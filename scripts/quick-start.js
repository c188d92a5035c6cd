// What esbuild does to the bundles of the command line, which must start in a few milliseconds.
import fs from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import standalone from "ajv/dist/standalone/index.js";

const read = (file) => fs.readFileSync(file, "utf8");

/** Loading yaml and ajv, and compiling a schema, take longer than checking a small vault. So the bundle has them ready. */
const readyMade = {
  name: "ready-made",
  setup(bundler) {
    bundler.onLoad({ filter: /src[\\/]schemas\.ts$/ }, ({ path }) => {
      const ajv = new Ajv2020({ allowUnionTypes: true, code: { source: true, esm: true } });
      const names = ["config", "baseline"];
      const schemas = Object.fromEntries(names.map((name) => [name, JSON.parse(read(`schema/${name}.schema.json`))]));
      for (const name of names) ajv.addSchema(schemas[name], name);
      return {
        contents: `${read(path).replace("export function validator", "function compiled")}
          ${standalone(ajv, Object.fromEntries(names.map((name) => [name, name])))}
          const schemas = ${JSON.stringify(schemas)};
          export const validator = (name) =>
            schemas[name] ? Object.assign({ ${names} }[name], { schema: schemas[name] }) : compiled(name);`,
        loader: "ts",
      };
    });
    bundler.onLoad({ filter: /src[\\/](?:config[\\/]read|vault[\\/]yaml)\.ts$/ }, ({ path }) => ({
      contents: read(path).replaceAll('load<typeof import("yaml")>("yaml")', 'require("yaml")'),
      loader: "ts",
    }));
  },
};

/** node:crypto is the slowest part of Node to load, and many runs never need it. */
const lazyCrypto = {
  name: "lazy-crypto",
  setup(bundler) {
    bundler.onResolve({ filter: /^node:crypto$/ }, ({ path }) => ({ path, namespace: "lazy" }));
    bundler.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
      contents: Object.keys(process.getBuiltinModule(path))
        .filter((name) => /^(?:create|random|hash$|sign$|verify$)/.test(name))
        .map((name) => `export const ${name} = (...args) => process.getBuiltinModule("${path}").${name}(...args);`)
        .join("\n"),
    }));
  },
};

/** esbuild would copy each of these modules' properties once for every file that imports it. */
const sharedBuiltins = {
  name: "shared-builtins",
  setup(bundler) {
    bundler.onResolve({ filter: /^node:(?:fs|os|path)$/ }, ({ path, importer }) =>
      importer.endsWith(".ts") ? { path, namespace: "builtin" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({
      contents: `const module = process.getBuiltinModule("${path}"); export default module; export const { posix } = module;`,
    }));
  },
};

export const QUICK_START = {
  plugins: [readyMade, lazyCrypto, sharedBuiltins],
  banner: { js: "(function (module, require, bundleUrl) {" },
  footer: { js: "})" },
  // This leaves no character in a `String.raw`, where an escape would mean something else.
  supported: { "template-literal": false },
};

/** Escapes what esbuild leaves in patterns and comments. Text in ASCII is read ten times faster, into half the room. */
export function toAscii(file) {
  const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  fs.writeFileSync(file, read(file).replace(/[\x80-\uffff]/g, escaped));
}
