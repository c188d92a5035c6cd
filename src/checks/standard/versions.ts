import type { SpecVersion } from "../../api.ts";
import { RotbenchError } from "../../base/errors.ts";

export const SPEC_VERSIONS: readonly SpecVersion[] = ["v1.1", "v1.2", "v1.3", "v1.4", "v1.5"];
export const DEFAULT_VERSION: SpecVersion = "v1.1";

export function isSpecVersion(value: unknown): value is SpecVersion {
  return SPEC_VERSIONS.some((version) => version === value);
}

export function readSpecVersion(written: string = DEFAULT_VERSION): SpecVersion {
  const version = String(written).replace(/^v?/i, "v");
  if (isSpecVersion(version)) return version;
  throw new RotbenchError(`there is no spec "${written}"; the versions are ${SPEC_VERSIONS.join(", ")}`);
}
