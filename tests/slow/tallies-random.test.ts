import Database from "better-sqlite3";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { storedDate } from "~/internals/prisma/stored-date";
import { setClock } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { databaseFile } from "~/platform/paths.server";
import { seedAgency } from "../../sandbox/samples/agency";
import { configure } from "../../sandbox/samples/factories";
import { seedQuotes } from "../../sandbox/samples/quotes";
import { freshDatabase } from "../support/domain";
import { expectSumsToEqualARecount } from "../support/recount";

/** Each changes any number of rows: those that SOME picks. */
const WRITES = [
  "UPDATE User SET anonymisedAt = @maybeAt WHERE SOME",
  "UPDATE ConsultingSession SET archivedAt = @maybeAt WHERE SOME",
  "UPDATE ConsultingSession SET status = iif(@flag, 'completed', 'cancelled') WHERE SOME",
  "UPDATE ConsultingSession SET clientId = @client WHERE SOME",
  `INSERT INTO ConsultingSession (id, clientId, service, status, minutes, priceCents, createdAt, archivedAt)
    SELECT NEW_ID, id, @service, 'completed', 5, 0, @at, @maybeAt FROM Client WHERE SOME`,
  `DELETE FROM ConsultingSession
    WHERE SOME AND NOT EXISTS (SELECT 1 FROM LedgerEntry WHERE sessionId = ConsultingSession.id)
      AND id NOT IN (SELECT sessionId FROM UncoveredWork)`,
  "UPDATE ConsultingSession SET isTest = @flag WHERE SOME",
  "UPDATE ConsultingSession SET billing = 'afterwards', usedMinutes = @number WHERE SOME",
  `INSERT INTO UncoveredWork (id, sessionId, fate, minutes, rateCents)
    SELECT NEW_ID, id, 'unbilled', @number, 1 FROM ConsultingSession WHERE SOME`,
  "UPDATE UncoveredWork SET fate = iif(@flag, 'not_charged', 'invoiced'), minutes = @number WHERE SOME",
  "DELETE FROM UncoveredWork WHERE SOME",
  `INSERT INTO Timer (sessionId, state, startedAt) SELECT id, 'stopped', @at FROM ConsultingSession
    WHERE SOME ON CONFLICT DO UPDATE SET startedAt = @at`,
  "DELETE FROM Timer WHERE SOME",
  "UPDATE Quote SET acceptedAt = @maybeAt WHERE SOME",
  "UPDATE Quote SET withdrawnAt = iif(@flag, @at, NULL) WHERE SOME",
  `UPDATE "Order" SET quoteId = replace(@client, 'user-0', 'quote-') WHERE SOME AND origin = 'shop'`,
  `UPDATE "Order" SET status = iif(@flag, 'cancelled', 'paid') WHERE SOME AND origin = 'shop'`,
  `INSERT INTO Payment (id, method, amountCents, settlesOrder, receivedAt)
    VALUES (hex(randomblob(8)), 'stripe', @number, 0, @at)`,
  "UPDATE Payment SET receivedAt = @at WHERE SOME",
  "UPDATE Payment SET amountCents = 31 * @number WHERE SOME",
  "UPDATE Payment SET taxCents = @number WHERE SOME",
  "UPDATE Payment SET isTest = @flag WHERE SOME",
  "UPDATE Payment SET undoneAt = @maybeAt WHERE SOME",
  "UPDATE Payment SET currency = iif(@flag, 'eur', 'usd') WHERE SOME",
  `UPDATE Payment SET orderId = iif(@flag, NULL, (SELECT min(id) FROM "Order")) WHERE SOME`,
  `DELETE FROM Payment WHERE SOME AND orderId IS NULL
    AND id NOT IN (SELECT paymentId FROM Refund UNION SELECT paymentId FROM TaxCorrection)`,
  `INSERT INTO Refund (id, paymentId, kind, status, amountCents, taxCents, createdAt, appliedAt)
    SELECT NEW_ID, id, 'refund', 'succeeded', @number, 7, @at, @maybeAt FROM Payment WHERE SOME`,
  "UPDATE Refund SET reversedAt = @maybeAt WHERE SOME",
  "UPDATE Refund SET appliedAt = @maybeAt WHERE SOME",
  "DELETE FROM Refund WHERE SOME",
  "INSERT INTO TaxCorrection SELECT NEW_ID, id, @number, @at FROM Payment WHERE SOME",
  "DELETE FROM TaxCorrection WHERE SOME",
  `INSERT OR IGNORE INTO OrderLine (id, orderId, position, kind, description, unitPriceCents, netCents)
    SELECT NEW_ID, id, @number, 'fee', 'Fee', 1, @number FROM "Order" WHERE SOME`,
  "UPDATE OrderLine SET product = NULL WHERE SOME",
  "UPDATE OrderLine SET service = @service WHERE SOME",
  "UPDATE OrderLine SET netCents = @number - 200 WHERE SOME",
  "DELETE FROM OrderLine WHERE SOME AND kind = 'fee'",
  "UPDATE Lot SET voidedAt = @maybeAt WHERE SOME",
  "UPDATE Lot SET isTest = @flag WHERE SOME",
  "UPDATE Lot SET expiresAt = @maybeAt WHERE SOME",
  "UPDATE Lot SET clientId = @client WHERE SOME",
  "UPDATE Lot SET service = @service WHERE SOME",
  "UPDATE Lot SET priceCents = @number WHERE SOME",
  ...[
    "'adjust', @number, 0, 0",
    "'expire', usedMinutes + reservedMinutes - totalMinutes, 0, 0",
    "'reserve', 0, 0, (totalMinutes - usedMinutes - reservedMinutes) / 3",
    "'use', 0, reservedMinutes, -reservedMinutes",
  ].map(
    (entry) => `
      INSERT INTO LedgerEntry
        (lotId, clientId, kind, totalDelta, usedDelta, reservedDelta, actorLabel, reason, createdAt)
      SELECT id, clientId, ${entry}, 'Test', 'Test', @at FROM Lot WHERE SOME`,
  ),
];

const ZONES = ["UTC", "America/New_York", "Asia/Kathmandu", "Pacific/Kiritimati", "Etc/GMT+12"];

/** Within 30 hours of the turn of a month, where zones disagree. */
const instant = fc
  .tuple(fc.nat(14), fc.integer({ min: -120, max: 120 }))
  .map(([month, quarters]) => new Date(Date.UTC(2026, 1 + month, 1, 0, 15 * quarters)));

const step = fc.record({
  write: fc.constantFrom(...WRITES),
  remainder: fc.nat(3),
  flag: fc.constantFrom(0, 0, 1),
  number: fc.integer({ min: 1, max: 999 }),
  service: fc.constantFrom("web-development", "ai-integration"),
  at: instant,
  zone: fc.constantFrom(...ZONES),
});

test("the sums equal a recount after any write by another program, in any zone", async () => {
  await freshDatabase();
  setClock("2027-03-12T15:00:00Z");
  seedAgency({ clients: 6, orders: 12, tickets: 0 });
  await seedQuotes(6);
  const clients = await db.client.findMany({ orderBy: { id: "asc" } });
  const file = new Database(databaseFile());
  onTestFinished(() => void file.close());
  const effective = new Set<string>();

  const steps = fc.sample(fc.noBias(step), { seed: 20270313, numRuns: 400 });
  for (const [index, { write, remainder, flag, number, service, at, zone }] of steps.entries()) {
    const sql = write
      .replace("SOME", `rowid % 4 = ${remainder}`)
      .replace("NEW_ID", `'${index}-' || rowid`);
    const { changes } = file.prepare(sql).run({
      ...{ flag, number: BigInt(number), service, client: clients[number % clients.length]!.id },
      ...{ at: storedDate(at), maybeAt: number % 2 ? storedDate(at) : null },
    });
    if (changes > 0) effective.add(write);
    if (index % 10 === 0) await configure("site", { timeZone: zone });
    if (index % 2 === 0) await expectSumsToEqualARecount();
  }

  expect(WRITES.filter((write) => !effective.has(write))).toEqual([]);
  expect((await checkIntegrity()).filter((problem) => problem.includes("all-time"))).toEqual([]);
}, 120_000);
