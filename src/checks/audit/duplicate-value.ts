import { auditCheck } from "../define.ts";
import standard from "../standard/duplicate-value.ts";

export default auditCheck({ ...standard, rank: 504, level: "fail", on: ["note"], yieldsInNote: ["merge_conflict"] });
