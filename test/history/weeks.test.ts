// A few of the weeks that test/slow/history/weeks.test.ts plays by the hundred.
import { testWeeks } from "./weeks/play.ts";

testWeeks(1, 5);
