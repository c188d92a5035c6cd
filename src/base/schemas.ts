import fs from "node:fs";
import path from "node:path";
import type { ValidateFunction } from "ajv";
import { load, once, PACKAGE_ROOT } from "./lazy.ts";

const ajv = once(() => {
  const { Ajv2020 } = load<typeof import("ajv/dist/2020.js")>("ajv/dist/2020.js");
  // The tests check our schemas against the meta-schema, which is slow to compile.
  return new Ajv2020({ allowUnionTypes: true, validateSchema: false, meta: false });
});

/** Compiles `schema/NAME.schema.json`. */
export function validator<T>(name: string): ValidateFunction<T> {
  return ajv().compile<T>(
    JSON.parse(fs.readFileSync(path.join(PACKAGE_ROOT, "schema", `${name}.schema.json`), "utf8")),
  );
}
