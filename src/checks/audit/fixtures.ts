import { auditCheck } from "../define.ts";
import { fixtures } from "../standard/retrieval.ts";

export default auditCheck({ ...fixtures, rank: 512, level: "warn" });
