import { defineEcosystem } from "../ecosystem.ts";

export default defineEcosystem({ programs: ["dotnet"] });
