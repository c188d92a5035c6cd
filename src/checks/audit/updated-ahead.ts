import { auditCheck } from "../define.ts";
import standard from "../standard/updated-ahead.ts";

export default auditCheck({
  ...standard,
  example: { ...standard.example, layout: "rotbench" },
  rank: 1004,
  level: "warn",
  on: ["note"],
  optIn: true,
  yieldsInNote: ["future_date"],
});
