import { defineEcosystem } from "../ecosystem.ts";

export default defineEcosystem({ manifests: [{ name: "pom.xml", marksRoot: true }] });
