import { auditCheck } from "../define.ts";
import standard from "../standard/uncited-claim.ts";

export default auditCheck({ ...standard, rank: 800, level: "fail", on: ["note"] });
