import { auditCheck } from "../define.ts";
import standard from "../standard/fixtures.ts";

export default auditCheck({ ...standard, rank: 512, level: "warn" });
