import { auditCheck, WRITTEN } from "../define.ts";
import standard from "../standard/self-contradiction.ts";

export default auditCheck({ ...standard, rank: 503, level: "fail", on: WRITTEN, yieldsInNote: ["merge_conflict"] });
