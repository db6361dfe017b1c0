import { z } from "zod";
import { now } from "~/platform/clock";
import { db, Prisma } from "~/platform/db/client.server";
import { can } from "../../access/permissions";
import type { ApiKey } from "../../access/principal";
import { resolveClient } from "../../accounts/client-reference.server";
import { dateAt } from "../../basics/days";
import { DomainError } from "../../basics/errors";
import { fullName } from "../../basics/format";
import { idsOf } from "../../catalog/services";
import { activeServices, serviceIds } from "../../catalog/store.server";
import { withDecimalPoint } from "../../invoice-editor/typed-lines";
import { timeZoneOf } from "../../settings/store.server";
import { accountFor } from "../../work/accounted.server";
import { addWork } from "../../work/enter.server";
import { isDated } from "../../work/entry.server";
import { NOTHING_ACCOUNTED } from "../../work/fates";
import { ticketAt } from "../../work/rules.server";
import { entrySchema } from "../../work/schemas";
import { CLIENT_REFERENCE, optionalDay, optionalText, parseInput } from "../input";
import {
  type Creation,
  day,
  flag,
  IDENTITY,
  instant,
  type Loaded,
  type Resource,
  text,
  textOrNull,
  whole,
} from "../resource";
import { ownWorker, whyNoWorker, workerNamed } from "../workers.server";

const schema = z.lazy(() =>
  z.object({
    ...IDENTITY,
    clientId: text,
    personId: textOrNull.describe("The client's person whom it was for."),
    staffId: textOrNull,
    staffName: textOrNull,
    projectId: textOrNull,
    projectName: textOrNull,
    ticketId: textOrNull.optional().describe("Left out for a bookkeeper."),
    service: text,
    kind: z.enum(["call", "desk", "imported"]),
    date: day,
    note: textOrNull,
    minutes: whole.describe("The sum of the five figures that follow."),
    coveredMinutes: whole,
    unbilledMinutes: whole,
    invoicedMinutes: whole,
    notChargedMinutes: whole,
    importedMinutes: whole,
    isTest: flag,
    createdAt: instant,
  }),
);

async function load(actor: ApiKey, ids: string[]): Promise<Loaded<typeof schema>[]> {
  const rows = await db.consultingSession.findMany({
    where: { id: { in: ids } },
    include: {
      project: { select: { name: true } },
      staff: { select: { firstName: true, lastName: true } },
    },
  });
  const accounts = await accountFor(db, rows);
  return rows.filter(isDated).map((work) => {
    const accounted = accounts.get(work.id) ?? NOTHING_ACCOUNTED;
    return {
      id: work.id,
      clientId: work.clientId,
      personId: work.personId,
      staffId: work.staffId,
      staffName: work.staff && fullName(work.staff),
      projectId: work.projectId,
      projectName: work.project?.name ?? null,
      ...(can(actor, "tickets.handle") && { ticketId: work.ticketId }),
      service: work.service,
      kind: work.kind,
      date: work.workedOn,
      note: work.note,
      minutes: work.usedMinutes,
      coveredMinutes: accounted.covered,
      unbilledMinutes: accounted.unbilled,
      invoicedMinutes: accounted.invoiced,
      notChargedMinutes: accounted.notCharged,
      importedMinutes: accounted.imported,
      isTest: work.isTest,
      createdAt: work.createdAt.toISOString(),
    };
  });
}

export const time: Resource = {
  name: "TimeEntry",
  noun: "time entry",
  permission: "sessions.read",
  schema,
  changes: () => "time",
  table: "ConsultingSession",
  // As `WORK`. The `+` keeps SQLite on the client's index.
  listed: Prisma.sql`+record.status = 'completed' AND record.usedMinutes > 0
    AND NOT (record.isTest AND record.archivedAt IS NOT NULL)`,
  ownedBy: (clientId) => Prisma.sql`record.clientId = ${clientId}`,
  load,
};

const body = z.lazy(() =>
  z.strictObject({
    client: text.describe(CLIENT_REFERENCE),
    service: optionalText("A service's id. Needed unless the site has only one."),
    date: optionalDay("The day of the work. Today by default, where the member of staff is."),
    duration: z
      .union([text, z.number()])
      .describe('Such as "1:30" or "90m". A bare number means hours.'),
    note: optionalText("The client reads it on their statement."),
    notCharged: flag.optional(),
    staff: optionalText(
      "The id or email address of whoever did the work. By default the key's member of staff, or the only one.",
    ),
    project: optionalText("The id of one of the client's projects."),
    ticket: optionalText("The id of one of the client's tickets."),
  }),
);

/** A program has no list to choose from, so the refusal holds one. */
function chosenService(named: string | null | undefined): string {
  const active = idsOf(activeServices());
  const service = named?.trim() || (active.length === 1 ? active[0] : undefined);
  if (service && serviceIds().includes(service)) return service;
  throw new DomainError(`service must be one of ${active.join(", ")}.`, { field: "service" });
}

/** The form drops another client's ticket, since it is a hidden field there. */
async function assertClientsTicket(client: string, ticketId: string): Promise<void> {
  const { clientId } = await resolveClient(db, { client });
  if (await ticketAt(db, clientId, ticketId)) return;
  throw new DomainError("That is not one of this client's tickets.", { field: "ticket" });
}

export const newTimeEntry: Creation<typeof body> = {
  name: "NewTimeEntry",
  summary: "Log work",
  description: "The client's hours cover as much of it as they can, and the rest is unbilled.",
  permission: "work.log",
  body,
  async create(actor, { staff, service, date, duration, notCharged, ...fields }) {
    const own = await ownWorker(actor);
    const named = staff?.trim();
    const worker = named ? await workerNamed(db, named) : own;
    if (!worker || (!own && !can(actor, "work.oversee"))) throw await whyNoWorker(actor);

    const work = parseInput(entrySchema, {
      ...fields,
      service: chosenService(service),
      date: date ?? dateAt(now(), timeZoneOf(worker)),
      duration: withDecimalPoint(String(duration)),
      notCharged: String(notCharged),
      staff: worker.id,
    });
    if (work.client && work.ticketId) await assertClientsTicket(work.client, work.ticketId);
    return (await addWork({ ...work, actor: { ...actor, staffId: own?.id } })).id;
  },
};
