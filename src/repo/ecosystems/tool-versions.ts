// The files by which version managers pin a runtime.
import { defineEcosystem, listedLines, type Manifest, type Requirement } from "../ecosystem.ts";

function pinFile(name: string, runtime: string): Manifest {
  return { name, requirements: (text) => listedLines(text).map((line) => [runtime, line]) };
}

function toolVersion(line: string): Requirement {
  const [tool = "", version] = line.split(/\s+/);
  return [tool, version];
}

export default defineEcosystem({
  rank: 20,
  manifests: [
    pinFile(".nvmrc", "node"),
    pinFile(".node-version", "node"),
    pinFile(".python-version", "python"),
    { name: ".tool-versions", requirements: (text) => listedLines(text).map(toolVersion) },
  ],
});
