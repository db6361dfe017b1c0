import { db } from "~/platform/db/client.server";
import type { Principal } from "../../access/principal";
import { authorize, scopeOf, scopeWithin } from "../../access/scope";
import { CLIENT_COLUMNS, type ClientLabel, labelClient } from "../../accounts/client-label";
import { found } from "../../basics/errors";
import { type Paged, paginate } from "../../basics/paging";
import { idsOf } from "../../catalog/services";
import type { BudgetUse } from "../../work/budget";
import { minutesByProject } from "../../work/budget.server";
import { formatLength } from "../../work/length";
import { type ShownUnbilled, unbilledFor } from "./unbilled-list.server";

export interface ShownProject extends BudgetUse {
  id: string;
  name: string;
  client: Pick<ClientLabel, "id" | "name">;
  isArchived: boolean;
}

interface ProjectQuery {
  /** Staff may leave it out, for every client's. */
  clientId?: string | null;
  isArchived?: boolean;
  page: number;
}

export async function listProjects(
  actor: Principal,
  { clientId, isArchived, page }: ProjectQuery,
): Promise<Paged<ShownProject>> {
  const scope = clientId
    ? scopeWithin(actor, "hours.read", clientId)
    : scopeOf(actor, "hours.read");
  const where = { ...scope, archivedAt: isArchived ? { not: null } : null };
  return paginate(page, await db.project.count({ where }), async (window) => {
    const projects = await db.project.findMany({
      ...window,
      where,
      include: { client: CLIENT_COLUMNS },
      orderBy: [{ warnedPercent: "desc" }, { createdAt: "desc" }, { id: "desc" }],
    });
    const used = await minutesByProject(db, idsOf(projects));
    return projects.map(({ id, name, budgetMinutes, archivedAt, client }) => ({
      id,
      name,
      budgetMinutes,
      client: { id: client.id, name: labelClient(client).name },
      usedMinutes: used.get(id) ?? 0,
      isArchived: archivedAt !== null,
    }));
  });
}

/** As the form that edits it shows it. */
export async function savedProject(
  actor: Principal,
  id: string,
): Promise<{ name: string; budget: string; archived: boolean }> {
  authorize(actor, "projects.manage");
  const { name, budgetMinutes, archivedAt } = found(
    await db.project.findUnique({ where: { id } }),
    "project",
  );
  return {
    name,
    budget: budgetMinutes ? formatLength(budgetMinutes) : "",
    archived: archivedAt !== null,
  };
}

export interface ClientWork {
  unbilled: ShownUnbilled;
  projects: Paged<ShownProject>;
}

export async function workOfClient(
  actor: Principal,
  clientId: string,
  page = 1,
): Promise<ClientWork> {
  return {
    unbilled: await unbilledFor(actor, clientId),
    projects: await listProjects(actor, { clientId, page }),
  };
}
