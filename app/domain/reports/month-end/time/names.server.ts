import { db, type WorkOutcome } from "~/platform/db/client.server";
import { fullName } from "../../../basics/format";
import { serviceName } from "../../../catalog/store.server";
import { withClientNames } from "../client-names.server";

/** Whose work it is, and for what. */
export type Subject = Pick<
  WorkOutcome,
  "staffId" | "clientId" | "projectId" | "projectName" | "service"
>;

export const DIMENSIONS = {
  consultant: { label: "Consultant", field: "staffId" },
  client: { label: "Client", field: "clientId" },
  project: { label: "Project", field: "projectId" },
  service: { label: "Service", field: "service" },
} as const;

export type Dimension = keyof typeof DIMENSIONS;

export const ALL_DIMENSIONS = Object.keys(DIMENSIONS) as Dimension[];

/** Those that no page shows, since the site has never had a second consultant, or has no project. */
export async function unusedDimensions(): Promise<Dimension[]> {
  const unused: Dimension[] = [];
  // A calendar outlasts its holder, as their work does.
  if ((await db.calendar.count()) <= 1) unused.push("consultant");
  if (!(await db.project.findFirst({ select: { id: true } }))) unused.push("project");
  return unused;
}

/** In a filter, for work that has no consultant or no project. */
export const NONE = "none";

export type Named<Row> = Row & { names: Record<Dimension, string> };

export async function withNames<Row extends Subject>(rows: Row[]): Promise<Named<Row>[]> {
  const idsIn = (field: "staffId" | "projectId"): { id: { in: string[] } } => ({
    id: { in: [...new Set(rows.flatMap((row) => row[field] ?? []))] },
  });
  const staff = await db.user.findMany({
    where: idsIn("staffId"),
    select: { id: true, firstName: true, lastName: true, email: true },
  });
  const projects = await db.project.findMany({
    where: idsIn("projectId"),
    select: { id: true, name: true },
  });

  return (await withClientNames(rows)).map((row) => {
    const person = staff.find(({ id }) => id === row.staffId);
    const names = {
      consultant: person ? fullName(person) || person.email : "Not recorded",
      client: row.clientName,
      project:
        projects.find(({ id }) => id === row.projectId)?.name ?? row.projectName ?? "No project",
      service: serviceName(row.service),
    };
    return { ...row, names };
  });
}
