import { auditCheck } from "../define.ts";
import standard from "../standard/stale-body.ts";

// `bad_date` reports what the standard only mentions.
const { noteInfo: _, ...check } = standard;

export default auditCheck({
  ...check,
  example: { ...standard.example, layout: "rotbench" },
  rank: 1003,
  level: "warn",
  on: ["note"],
  optIn: true,
  yieldsInNote: ["future_date"],
});
