import { auditCheck } from "../define.ts";
import { fixtureMiss } from "../standard/retrieval.ts";

export default auditCheck({ ...fixtureMiss, rank: 506, level: "fail" });
