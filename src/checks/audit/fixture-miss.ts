import { auditCheck } from "../define.ts";
import standard from "../standard/fixture-miss.ts";

export default auditCheck({ ...standard, rank: 506, level: "fail" });
