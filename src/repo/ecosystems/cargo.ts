import { parseData, tableAt } from "../../base/data.ts";
import { defineEcosystem, type Requirement, requirementsIn } from "../ecosystem.ts";

function requirements(text: string): Requirement[] {
  const data = parseData(text, "toml");
  return [data, tableAt(data, "workspace")].flatMap((part): Requirement[] => {
    const rust = tableAt(part, "package")["rust-version"];
    const crates = ["dependencies", "dev-dependencies"].flatMap((group) => requirementsIn(part, group));
    return [["rust", typeof rust === "string" ? `>=${rust}` : undefined], ...crates];
  });
}

export default defineEcosystem({
  rank: 40,
  manifests: [{ name: "cargo.toml", marksRoot: true, enforcesRuntime: true, requirements }],
  programs: ["cargo"],
});
