import type { Project, Tx } from "~/platform/db/client.server";
import type { Figure } from "~/platform/db/tallies";
import { readClientLabel } from "../accounts/clients.server";
import { formatHours } from "../basics/format";
import { mailAgency, mailManagers } from "../mail/outbox.server";
import { warningFor } from "./budget";

/** All real work counts toward a budget, whether or not it is charged. */
export async function minutesByProject(reader: Tx, ids: string[]): Promise<Map<string, number>> {
  const sums = await reader.tally.findMany({
    where: { figure: "projectMinutes" satisfies Figure, currency: "", bucket: { in: ids } },
    select: { bucket: true, amount: true },
  });
  return new Map(sums.map(({ bucket, amount }) => [bucket, Number(amount)]));
}

async function mailWarning(
  tx: Tx,
  project: Project,
  usedMinutes: number,
  percent: number,
): Promise<void> {
  const { name, clientId, budgetMinutes } = project;
  const heading =
    percent === 100
      ? `${name} has used all of its budget`
      : `${name} has used ${percent}% of its budget`;
  const facts: [string, string][] = [
    ["Project", name],
    ["Used", formatHours(usedMinutes)],
    ["Budget", formatHours(budgetMinutes ?? 0)],
  ];
  const mail = {
    subject: heading,
    heading,
    paragraphs: ["Work can go on past a budget, and is charged as usual."],
  };

  await mailManagers(tx, clientId, {
    ...mail,
    facts,
    button: { label: "View your projects", path: "/consultant/hours/work" },
  });
  await mailAgency(tx, {
    ...mail,
    facts: [["Client", (await readClientLabel(tx, clientId)).name], ...facts],
    button: { label: "Open the projects", path: `/admin/time/projects?client=${clientId}` },
  });
}

/** Warns once at each share. A project that falls below one again will warn of it afresh. */
export async function watchBudget(tx: Tx, projectId: string | null): Promise<void> {
  if (!projectId) return;
  const project = await tx.project.findUniqueOrThrow({ where: { id: projectId } });
  if (!project.budgetMinutes && project.warnedPercent === 0) return;

  const usedMinutes = (await minutesByProject(tx, [projectId])).get(projectId) ?? 0;
  const warnedPercent = warningFor({ ...project, usedMinutes });
  if (warnedPercent === project.warnedPercent) return;
  await tx.project.update({ where: { id: projectId }, data: { warnedPercent } });
  if (warnedPercent > project.warnedPercent && !project.archivedAt) {
    await mailWarning(tx, project, usedMinutes, warnedPercent);
  }
}
