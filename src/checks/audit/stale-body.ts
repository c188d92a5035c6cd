import { auditCheck } from "../define.ts";
import { staleBody } from "../standard/changelog-dates.ts";

// `bad_date` reports what the standard only mentions.
const { noteInfo: _, ...check } = staleBody;

export default auditCheck({
  ...check,
  example: { ...staleBody.example, layout: "rotbench" },
  rank: 1003,
  level: "warn",
  on: ["note"],
  optIn: true,
  yieldsInNote: ["future_date"],
});
