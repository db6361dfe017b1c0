import { transact } from "~/platform/db/client.server";
import { isMailConfigured } from "~/platform/smtp.server";
import { can } from "../access/permissions";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { found } from "../basics/errors";
import { changeSettings, readSettings, settings } from "../settings/store.server";
import { gatherEvidence } from "./evidence.server";
import type { Checklist, SetupLine } from "./line";
import { stepsGiven } from "./steps.server";

function linesGiven(proven: string[]): SetupLine[] {
  const { waived } = settings().setup;
  return stepsGiven(proven).map(({ isDone, ...step }) => {
    if (isDone) return { ...step, state: "done" };
    return { ...step, state: waived.includes(step.id) ? "waived" : "open" };
  });
}

function hasOpen(lines: SetupLine[]): boolean {
  return lines.some(({ state }) => state === "open");
}

/**
 * Null for all but an owner, and when nothing is left, unless `evenIfDone`. A finished list is
 * judged from memory alone, so it costs no query, and comes back if a line stops being true.
 */
export async function setupChecklist(
  actor: Principal,
  { evenIfDone = false } = {},
): Promise<Checklist | null> {
  if (!can(actor, "site.manage")) return null;
  if (!evenIfDone && !hasOpen(linesGiven(settings().setup.proven))) return null;
  const proven = await gatherEvidence();
  const lines = linesGiven(proven);
  if (!evenIfDone && !hasOpen(lines)) return null;
  return { lines, isTrading: proven.includes("sold"), canSendMail: isMailConfigured() };
}

/** Marks a line as one that does not apply, or takes that back. Returns the line as it now is. */
export async function waiveLine(
  actor: Principal,
  { id, isWaived }: { id: string; isWaived: boolean },
): Promise<SetupLine> {
  authorize(actor, "site.manage");
  const proven = await gatherEvidence();
  const readLine = (): SetupLine =>
    found(
      linesGiven(proven).find((line) => line.id === id),
      "checklist line",
    );
  const { state } = readLine();
  await transact(async (tx) => {
    const waived = new Set((await readSettings(tx, "setup")).waived);
    if (isWaived && state !== "done") waived.add(id);
    else waived.delete(id);
    await changeSettings(tx, { actor, section: "setup", values: { waived: [...waived] } });
  });
  return readLine();
}
