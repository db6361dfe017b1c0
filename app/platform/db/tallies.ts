/**
 * The all-time sums in `Tally`. Each is described once, by what one row adds to it. Its triggers,
 * its refill after an upgrade and its integrity rule all come from that.
 */

/** The fields after `figure` are SQL about one row, which they call `ROW`. */
interface Tally {
  figure: string;
  when?: string;
  /** 1 unless given. */
  amount?: string;
  /** For a mirror, how many rows of the other side it adds. 1 unless given. */
  records?: string;
  /** These three split the figure. For one that is split by status, `service` holds that. */
  currency?: string;
  service?: string;
  bucket?: string;
  /** Counts the clients that have such rows, and not the rows. */
  countsClients?: true;
  /** The other side of a join that is listed already. It needs triggers, but no second count. */
  isMirror?: true;
  /** Its bucket holds what a visitor sent, which must go with the last row that says it. */
  isErased?: true;
}

const LISTED = "ROW.archivedAt IS NULL";
const HELD = { when: "ROW.heldMinutes > 0", service: "ROW.service" } as const;
const BILLED_WORK = "FROM UncoveredWork WHERE sessionId = ROW.id AND +fate <> 'not_charged'";
const ITS_SESSION = "FROM ConsultingSession WHERE id = ROW.sessionId";
const ACCEPTED =
  "ROW.acceptedAt IS NOT NULL AND ROW.withdrawnAt IS NULL AND ROW.replacedById IS NULL";
const ISSUED = "status IN ('open', 'paid')";
const BY_STATUS = { service: "ROW.status", isErased: true } as const;

const TALLIES = {
  User: [{ figure: "users", when: "ROW.anonymisedAt IS NULL" }],
  Lead: [
    { figure: "leadPages", bucket: "coalesce(ROW.sourcePath, '')", ...BY_STATUS },
    {
      figure: "leadCampaigns",
      when: "ROW.status <> 'spam'",
      bucket: "json_array(ROW.campaign, ROW.campaignSource, ROW.campaignMedium)",
      ...BY_STATUS,
    },
  ],
  ConsultingSession: [
    { figure: "sessions", when: LISTED },
    { figure: "completedSessions", when: `${LISTED} AND +ROW.status = 'completed'` },
    { figure: "sessionClients", when: LISTED, countsClients: true },
    {
      figure: "timers",
      when: `${LISTED} AND EXISTS (SELECT 1 FROM Timer WHERE sessionId = ROW.id)`,
    },
    { figure: "sessionsOfClient", when: LISTED, service: "ROW.status", bucket: "ROW.clientId" },
    {
      figure: "projectMinutes",
      when: "ROW.projectId IS NOT NULL AND ROW.usedMinutes > 0 AND NOT ROW.isTest",
      amount: "ROW.usedMinutes",
      bucket: "ROW.projectId",
    },
    {
      figure: "afterwardsMinutes",
      when: "ROW.billing = 'afterwards' AND ROW.usedMinutes > 0 AND NOT ROW.isTest",
      amount: "ROW.usedMinutes",
      bucket: "ROW.clientId",
    },
    {
      figure: "uncoveredMinutes",
      when: `NOT ROW.isTest AND EXISTS (SELECT 1 ${BILLED_WORK})`,
      amount: `SELECT sum(minutes) ${BILLED_WORK}`,
      records: `SELECT count(*) ${BILLED_WORK}`,
      bucket: "ROW.clientId",
      isMirror: true,
    },
  ],
  UncoveredWork: [
    {
      figure: "uncoveredMinutes",
      when: `ROW.fate <> 'not_charged' AND (SELECT NOT isTest ${ITS_SESSION})`,
      amount: "ROW.minutes",
      bucket: `(SELECT clientId ${ITS_SESSION})`,
    },
  ],
  Timer: [
    {
      figure: "timers",
      when: "EXISTS (SELECT 1 FROM ConsultingSession WHERE id = ROW.sessionId AND archivedAt IS NULL)",
      isMirror: true,
    },
  ],
  // As `TO_BILL` selects them.
  Quote: [
    {
      figure: "quotesToBill",
      when: `${ACCEPTED} AND NOT EXISTS (SELECT 1 FROM "Order" WHERE quoteId = ROW.orderId AND ${ISSUED})`,
    },
  ],
  Order: [
    {
      figure: "quotesToBill",
      when: `ROW.${ISSUED}
        AND EXISTS (SELECT 1 FROM Quote WHERE orderId = ROW.quoteId AND ${about("Quote", ACCEPTED)})
        AND NOT EXISTS (SELECT 1 FROM "Order" WHERE quoteId = ROW.quoteId AND id <> ROW.id AND ${ISSUED})`,
      amount: "-1",
      records: "-1",
      isMirror: true,
    },
  ],
  Payment: [{ figure: "payments", when: "NOT ROW.isTest AND ROW.undoneAt IS NULL" }],
  RevenueShare: [
    { figure: "revenue", amount: "ROW.wholeAmount", currency: "ROW.currency" },
    {
      figure: "dailyRevenue",
      amount: "ROW.amount",
      currency: "ROW.currency",
      service: "ROW.service",
      bucket: "substr(ROW.at, 1, 10)",
    },
  ],
  Lot: [
    { figure: "lotClients", when: "ROW.voidedAt IS NULL AND NOT ROW.isTest", countsClients: true },
  ],
  LotShare: [
    { figure: "soldMinutes", amount: "ROW.soldMinutes" },
    { figure: "usedSoldMinutes", amount: "min(ROW.usedMinutes, ROW.soldMinutes)" },
    { figure: "heldMinutes", amount: "ROW.heldMinutes", ...HELD },
    { figure: "reservedMinutes", amount: "ROW.reservedMinutes", ...HELD },
    // Fractions of a cent would drift, so this keeps numerators, by their denominator.
    {
      figure: "heldWorth",
      amount: "ROW.priceCents * ROW.heldMinutes",
      bucket: "CAST(ROW.pricedMinutes AS TEXT)",
      ...HELD,
    },
  ],
} as const satisfies Record<string, Tally[]>;

export type Figure = (typeof TALLIES)[keyof typeof TALLIES][number]["figure"];

const BY_TABLE: [table: string, tallies: Tally[]][] = Object.entries(TALLIES);

export const TALLY_KEY = "figure, currency, service, bucket";

function about(row: string, sql: string): string {
  return sql.replaceAll("ROW.", `${row}.`);
}

function keyOf({ figure, currency = "''", service = "''", bucket = "''" }: Tally): string {
  return `'${figure}' AS figure, ${currency} AS currency, ${service} AS service, ${bucket} AS bucket`;
}

/** What one row adds, or with a minus takes away. */
function stepOf(table: string, tally: Tally, sign: "+" | "-"): string {
  const { when = "TRUE", amount = "1", records = "1" } = tally;
  const isClientsOnlyRow = `AND NOT EXISTS (SELECT 1 FROM "${table}" other
        WHERE other.clientId = ROW.clientId AND other.id <> ROW.id AND ${about("other", when)})`;
  return `
      SELECT ${keyOf(tally)}, ${sign}(${amount}), ${sign}(${records})
      WHERE ${when} ${tally.countsClients ? isClientsOnlyRow : ""}`;
}

function erasureOf({ figure, bucket }: Tally): string {
  return `
      DELETE FROM Tally WHERE figure = '${figure}' AND currency = '' AND bucket = ${bucket} AND records = 0;`;
}

function triggersOf([table, tallies]: [string, Tally[]]): [name: string, body: string][] {
  const steps = (sign: "+" | "-"): string =>
    tallies.map((tally) => stepOf(table, tally, sign)).join(" UNION ALL");
  const [adding, removing] = [about("NEW", steps("+")), about("OLD", steps("-"))];
  const columns = new Set(steps("+").match(/(?<=ROW\.)\w+/g));
  const erasing = about(
    "OLD",
    tallies
      .filter(({ isErased }) => isErased)
      .map(erasureOf)
      .join(""),
  );
  const trigger = (change: string, rows: string, afterwards = ""): string => `
    ${change} ON "${table}"
    BEGIN
      INSERT INTO Tally (${TALLY_KEY}, amount, records) ${rows}
      ON CONFLICT DO UPDATE SET amount = amount + excluded.amount, records = records + excluded.records;${afterwards}
    END`;
  const name = `tally_${table.toLowerCase()}`;
  return [
    [`${name}_added`, trigger("AFTER INSERT", adding)],
    [
      `${name}_changed`,
      trigger(
        `AFTER UPDATE OF ${[...columns].join(", ")}`,
        `${removing} UNION ALL ${adding}`,
        erasing,
      ),
    ],
    // Afterwards, a session's timer would have gone with it.
    [`${name}_removed`, trigger("BEFORE DELETE", removing, erasing)],
  ];
}

export const TALLY_TRIGGERS: Record<string, string> = Object.fromEntries(
  BY_TABLE.flatMap(triggersOf),
);

function recountOf(table: string, tally: Tally): string {
  const { when = "TRUE", amount = "1" } = tally;
  const clients = "count(DISTINCT ROW.clientId)";
  const [sum, count] = tally.countsClients ? [clients, clients] : [`sum(${amount})`, "count(*)"];
  return about(
    "counted",
    `SELECT ${keyOf(tally)}, ${sum} AS amount, ${count} AS records
    FROM "${table}" counted WHERE ${when} GROUP BY 2, 3, 4`,
  );
}

/** The rows that `Tally` should hold, apart from those that have come back to nothing. */
export const RECOUNT_SQL = BY_TABLE.flatMap(([table, tallies]) =>
  tallies.filter(({ isMirror }) => !isMirror).map((tally) => recountOf(table, tally)),
).join(" UNION ALL ");

export const REFILL_TALLIES_SQL = `
  DELETE FROM Tally; INSERT INTO Tally (${TALLY_KEY}, amount, records) ${RECOUNT_SQL};`;
