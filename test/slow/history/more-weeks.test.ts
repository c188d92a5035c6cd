// The other half of weeks.test.ts, in a file of its own so that a second worker plays it.
import { testWeeks } from "../../history/weeks/play.ts";

testWeeks(106, 205);
