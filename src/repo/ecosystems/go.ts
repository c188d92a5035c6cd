import { defineEcosystem, type Requirement } from "../ecosystem.ts";

const GO_VERSION = /^(?:go |toolchain go)(\S+)/gm;
/** A module goes by the last part of its path. */
const MODULE = /^(?:\t|require )\S{1,200}\/([a-z][\w-]{2,60})(?:\/v\d+)? (v\S+)$/gm;

const requirements = (text: string): Requirement[] => [
  ...[...text.matchAll(GO_VERSION)].map(([, version]): Requirement => ["go", version]),
  ...[...text.matchAll(MODULE)].map(([, name = "", version]): Requirement => [name, version]),
];

export default defineEcosystem({
  rank: 50,
  manifests: [{ name: "go.mod", marksRoot: true, enforcesRuntime: true, allowsLaterMinor: true, requirements }],
  programs: ["go"],
});
