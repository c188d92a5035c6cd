import { RotbenchError } from "../base/errors.ts";
import { LAYOUT_NAMES } from "./name-registry.ts";

export { LAYOUT_NAMES };

export function readLayoutName(name: string): string {
  if (LAYOUT_NAMES.includes(name)) return name;
  throw new RotbenchError(`there is no layout "${name}"; the layouts are ${LAYOUT_NAMES.join(", ")}`);
}
