import { parseData, tableAt } from "../../base/data.ts";
import { defineEcosystem, listedLines, type Requirement, requirementsIn } from "../ecosystem.ts";

/** Reads `name[extra]>=1.0; marker`. */
function requirement(line: unknown): Requirement[] {
  const parts = typeof line === "string" ? /^([\w.-]{1,80})(?:\[[^\]]{0,80}\])?([^;#]*)/.exec(line.trim()) : null;
  return parts ? [[parts[1] ?? "", parts[2]?.replace(/[()]/g, "")]] : [];
}

const requirementsFile = (text: string): Requirement[] => listedLines(text).flatMap(requirement);

function pyproject(text: string): Requirement[] {
  const data = parseData(text, "toml");
  const [project, poetry] = [tableAt(data, "project"), tableAt(data, "tool", "poetry")];
  const lists = [
    project.dependencies,
    ...Object.values(tableAt(project, "optional-dependencies")),
    ...Object.values(tableAt(data, "dependency-groups")),
  ];
  return [
    ["python", project["requires-python"]],
    ...lists.flat().flatMap(requirement),
    ...[poetry, ...Object.values(tableAt(poetry, "group"))].flatMap((group) => requirementsIn(group, "dependencies")),
  ];
}

export default defineEcosystem({
  rank: 30,
  manifests: [
    { name: "pyproject.toml", marksRoot: true, enforcesRuntime: true, requirements: pyproject },
    { name: "requirements.txt", marksRoot: true, requirements: requirementsFile },
    { name: "requirements-dev.txt", requirements: requirementsFile },
  ],
  programs: ["python", "python3", "pytest", "uv"],
});
