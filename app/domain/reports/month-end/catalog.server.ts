import { cash } from "./cash/report.server";
import type { Report } from "./definition.server";
import { prepaid } from "./prepaid/report.server";
import { receivables } from "./receivables/report.server";
import { tax } from "./tax/report.server";
import { time } from "./time/report.server";

/** By the name in their address, in the order of the overview. */
export const REPORTS = new Map<string, Report>(
  Object.entries({ prepaid, receivables, tax, cash, time }),
);
