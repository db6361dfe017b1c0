import { now } from "~/platform/clock";
import { db, type Project, transact, type Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { type ClientReference, resolveClient } from "../accounts/client-reference.server";
import { recordAudit } from "../audit/record.server";
import { DomainError, found } from "../basics/errors";
import { transactOnce } from "../submissions/once.server";
import { watchBudget } from "./budget.server";

export interface ProjectFields {
  name: string;
  budgetMinutes: number | null;
}

/** Names that differ only in case or accents would be taken for one another. */
const NAMES = new Intl.Collator("en", { sensitivity: "base" });

function projectNamed<Row extends { name: string }>(
  projects: Row[],
  name: string,
): Row | undefined {
  return projects.find((project) => NAMES.compare(project.name, name) === 0);
}

async function assertNameIsFree(
  tx: Tx,
  clientId: string,
  name: string,
  ownId?: string,
): Promise<void> {
  const other = projectNamed(await tx.project.findMany({ where: { clientId } }), name);
  if (!other || other.id === ownId) return;
  const kind = other.archivedAt ? "an archived project" : "a project";
  throw new DomainError(`This client already has ${kind} named ${other.name}.`, { field: "name" });
}

/** Gives the id of the client's project of that name, which is made if there is none. */
export type EnsureProject = (clientId: string, name: string) => Promise<string>;

/** Reads each client's projects once, so it serves for one transaction only. */
export function projectEnsurer(tx: Tx): EnsureProject {
  const select = { id: true, name: true };
  const byClient = new Map<string, Pick<Project, "id" | "name">[]>();
  return async (clientId, name) => {
    const projects =
      byClient.get(clientId) ?? (await tx.project.findMany({ where: { clientId }, select }));
    byClient.set(clientId, projects);
    const existing = projectNamed(projects, name);
    if (existing) return existing.id;
    const made = await tx.project.create({ data: { clientId, name, createdAt: now() }, select });
    projects.push(made);
    return made.id;
  };
}

export async function createProject(
  project: ClientReference & ProjectFields & { actor: Principal },
): Promise<string> {
  const { actor, name, budgetMinutes } = project;
  authorize(actor, "projects.manage");
  return transactOnce(actor, async (tx) => {
    const { clientId } = await resolveClient(tx, project);
    await assertNameIsFree(tx, clientId, name);
    const { id } = await tx.project.create({
      data: { clientId, name, budgetMinutes, createdAt: now() },
    });
    await recordAudit(tx, {
      actor,
      action: "project.created",
      summary: "Added a project",
      clientId,
      subjectId: id,
      after: { budgetMinutes },
    });
    return id;
  });
}

export async function updateProject(
  change: ProjectFields & { actor: Principal; projectId: string; isArchived: boolean },
): Promise<void> {
  const { actor, projectId: id, name, budgetMinutes, isArchived } = change;
  authorize(actor, "projects.manage");
  await transact(async (tx) => {
    const before = found(await tx.project.findUnique({ where: { id } }), "project");
    await assertNameIsFree(tx, before.clientId, name, id);
    const archivedAt = isArchived ? (before.archivedAt ?? now()) : null;
    await tx.project.update({ where: { id }, data: { name, budgetMinutes, archivedAt } });
    await watchBudget(tx, id);
    await recordAudit(tx, {
      actor,
      action: "project.updated",
      summary: "Changed a project",
      clientId: before.clientId,
      subjectId: id,
      before: { budgetMinutes: before.budgetMinutes, isArchived: before.archivedAt !== null },
      after: { budgetMinutes, isArchived },
    });
  });
}

/** For a merge of clients. Two projects of one name become one, with both budgets. */
export async function moveProjects(tx: Tx, clientId: string, intoId: string): Promise<void> {
  const theirs = await tx.project.findMany({ where: { clientId: intoId } });
  for (const project of await tx.project.findMany({ where: { clientId } })) {
    const where = { id: project.id };
    const twin = projectNamed(theirs, project.name);
    if (!twin) {
      await tx.project.update({ where, data: { clientId: intoId } });
      continue;
    }
    const handOver = { where: { projectId: project.id }, data: { projectId: twin.id } };
    await tx.consultingSession.updateMany(handOver);
    await tx.deskTimer.updateMany(handOver);
    await tx.timesheetRow.updateMany(handOver);
    await tx.project.delete({ where });
    await tx.project.update({
      where: { id: twin.id },
      data: {
        budgetMinutes: (twin.budgetMinutes ?? 0) + (project.budgetMinutes ?? 0) || null,
        archivedAt: project.archivedAt && twin.archivedAt,
      },
    });
    await watchBudget(tx, twin.id);
  }
}

export async function hasProjects(): Promise<boolean> {
  return (await db.project.findFirst({ select: { id: true } })) !== null;
}
