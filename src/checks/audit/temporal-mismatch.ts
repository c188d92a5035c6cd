import { auditCheck } from "../define.ts";
import standard from "../standard/temporal-mismatch.ts";

export default auditCheck({ ...standard, rank: 505, level: "fail", on: ["note"], yieldsInNote: ["merge_conflict"] });
