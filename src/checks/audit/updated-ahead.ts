import { auditCheck } from "../define.ts";
import { updatedAhead } from "../standard/changelog-dates.ts";

export default auditCheck({
  ...updatedAhead,
  example: { ...updatedAhead.example, layout: "rotbench" },
  rank: 1004,
  level: "warn",
  on: ["note"],
  optIn: true,
  yieldsInNote: ["future_date"],
});
