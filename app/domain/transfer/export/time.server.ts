import { db, type Prisma } from "~/platform/db/client.server";
import { CLIENT_COLUMNS, labelClient } from "../../accounts/client-label";
import { fullName } from "../../basics/format";
import { serviceName } from "../../catalog/store.server";
import { accountFor, WORK } from "../../work/accounted.server";
import { type Accounted, NOTHING_ACCOUNTED } from "../../work/fates";
import { type Batch, csvOfBatches, inBatches } from "./table.server";

const include = {
  client: CLIENT_COLUMNS,
  staff: { select: { firstName: true, lastName: true } },
  project: { select: { name: true } },
} as const;

type Work = Prisma.ConsultingSessionGetPayload<{ include: typeof include }>;

/** Negated twice, so that SQLite reads on from the last id and does not sort all work for each batch. */
const REAL_WORK = { NOT: { NOT: { ...WORK, isTest: false } } };

function readWork(batch: Batch): Promise<Work[]> {
  return db.consultingSession.findMany({
    ...batch,
    where: { ...batch.where, ...REAL_WORK },
    include,
  });
}

async function* batches(): AsyncGenerator<(Work & Accounted)[]> {
  for await (const work of inBatches(readWork)) {
    const accounts = await accountFor(db, work);
    yield work.map((entry) => ({ ...entry, ...(accounts.get(entry.id) ?? NOTHING_ACCOUNTED) }));
  }
}

/** Every piece of real work. The five kinds of minutes add up to its length. */
export const time = csvOfBatches(batches, {
  Date: (work) => work.workedOn,
  Client: (work) => labelClient(work.client).name,
  Staff: ({ staff }) => staff && fullName(staff),
  Service: (work) => serviceName(work.service),
  Note: (work) => work.note,
  Minutes: (work) => work.usedMinutes,
  "Covered minutes": (work) => work.covered,
  "Unbilled minutes": (work) => work.unbilled,
  "Invoiced minutes": (work) => work.invoiced,
  "Not charged minutes": (work) => work.notCharged,
  "Imported minutes": (work) => work.imported,
  Project: (work) => work.project?.name,
  "Entry ID": (work) => work.id,
});
