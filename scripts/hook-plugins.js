// What esbuild does to the hook's bundles alone, which must start in a few milliseconds.
import fs from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import standalone from "ajv/dist/standalone/index.js";

const read = (file) => fs.readFileSync(file, "utf8");

/** Loading yaml and ajv, and compiling a schema, would use up the hook's time. So its bundle has them ready. */
const readyMade = {
  name: "ready-made",
  setup(bundler) {
    bundler.onLoad({ filter: /src[\\/]schemas\.ts$/ }, () => {
      const ajv = new Ajv2020({ allowUnionTypes: true, code: { source: true, esm: true } });
      const names = ["config", "baseline"];
      const schemas = Object.fromEntries(names.map((name) => [name, JSON.parse(read(`schema/${name}.schema.json`))]));
      for (const name of names) ajv.addSchema(schemas[name], name);
      return {
        contents: `${standalone(ajv, Object.fromEntries(names.map((name) => [name, name])))}
          const schemas = ${JSON.stringify(schemas)};
          export const validator = (name) => Object.assign({ ${names} }[name], { schema: schemas[name] });`,
      };
    });
    bundler.onLoad({ filter: /src[\\/](?:config[\\/]read|vault[\\/]yaml)\.ts$/ }, ({ path }) => ({
      contents: read(path).replaceAll('load<typeof import("yaml")>("yaml")', 'require("yaml")'),
      loader: "ts",
    }));
  },
};

/** node:crypto is the slowest part of Node to load, and the hook needs it only for a history or a finding. */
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
    bundler.onResolve({ filter: /^node:(?:fs|os|path)$/ }, ({ path, kind }) =>
      kind === "import-statement" ? { path, namespace: "builtin" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({
      contents: `export default process.getBuiltinModule("${path}");`,
    }));
  },
};

export const HOOK_PLUGINS = [readyMade, lazyCrypto, sharedBuiltins];
