import { formatCount, formatInstant } from "../../basics/format";
import type { ReconciliationStatus } from "../../reconciliation/daily/status.server";
import { failing, type Finding, ok, warning } from "./check";

export function checkReconciliation(status: ReconciliationStatus, timeZone: string): Finding {
  const { last, differences, progress, problem } = status;
  const ran = last
    ? `Compared ${formatCount(last.compared, "payment")} on ${formatInstant(last.finishedAt, timeZone)}.`
    : "No check has finished yet.";
  const open = differences > 0 && `${formatCount(differences, "difference")} to look into.`;
  const detail = [ran, open, progress, problem?.detail].filter(Boolean).join(" ");

  if (problem) return (problem.stopsIt ? failing : warning)(detail, problem.remedy);
  return open ? warning(detail, "Each is listed under Payments, with what to do.") : ok(detail);
}
