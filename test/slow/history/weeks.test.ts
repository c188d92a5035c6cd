// To play one again: WEEK=SEED npx vitest run test/history/weeks.test.ts
import { testWeeks } from "../../history/weeks/play.ts";

testWeeks(6, 105);
