import fc from "fast-check";
import { expect, test } from "vitest";
import { DomainError } from "~/domain/basics/errors";
import { freeMinutes, hasExpired } from "~/domain/ledger/lot";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { accountFor } from "~/domain/work/accounted.server";
import { now, setClock } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { makeCode } from "../../sandbox/samples/discounts";
import { makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { openDataFolder } from "../../sandbox/site/data-folder";
import { type Model, NoTarget, STEPS } from "../support/random-steps";
import { expectSumsToEqualARecount } from "../support/recount";

type StepName = keyof typeof STEPS;

const NAMES = Object.keys(STEPS) as StepName[];
/** These come up more often, so that the other steps find something to act on. */
const COMMON: StepName[] = [
  "buy",
  "buy",
  "book",
  "book",
  "start",
  "start",
  "wait",
  "wait",
  "work",
  "work",
  "pause",
  "resume",
];

/** Half of the purchases use one. The first makes a quick order free. */
const CODES = [
  { code: "FORTY", amountCents: 4000 },
  { code: "LIMITED", percent: 90, maxUsesPerClient: 1 },
  { code: "THIRD", percent: 33 },
];

const history = fc.array(
  fc.record({
    name: fc.constantFrom(...NAMES, ...COMMON),
    isFirstClient: fc.boolean(),
    size: fc.integer({ min: 1, max: 60 }),
    choice: fc.nat(99),
  }),
  { maxLength: 140, size: "max" },
);

function sum<Item>(items: Item[], minutesOf: (item: Item) => number): number {
  return items.reduce((total, item) => total + minutesOf(item), 0);
}

async function expectConserved({ givenMinutes, stopwatches }: Model): Promise<void> {
  const lapses = { OR: [{ kind: "expire" as const }, { reason: "Hours removed" }] };
  const lots = await db.lot.findMany({ include: { entries: { where: lapses } } });
  const sessions = await db.consultingSession.findMany();
  const lapsedIn = (lot: (typeof lots)[number]) => sum(lot.entries, (entry) => -entry.totalDelta);
  for (const lot of lots) {
    expect(
      Math.min(freeMinutes(lot), lot.usedMinutes, lot.reservedMinutes, lapsedIn(lot)),
    ).toBeGreaterThanOrEqual(0);
    if (!lot.voidedAt && !hasExpired(lot, now())) expect(lapsedIn(lot)).toBe(0);
  }

  const unfinished = sessions.filter((session) => !session.finishedAt);
  const completed = sessions.filter((session) => session.status === "completed");
  const reserved = sum(unfinished, ({ id }) => stopwatches.get(id)!.allottedMinutes);
  const accounts = await accountFor(db, completed);
  for (const [id, { covered, unbilled, invoiced, notCharged }] of accounts) {
    expect(covered + unbilled + invoiced + notCharged).toBe(
      Math.ceil(stopwatches.get(id)!.seconds / 60),
    );
  }
  const worked = sum(completed, ({ id }) => Math.ceil(stopwatches.get(id)!.seconds / 60));
  const uncovered = sum(await db.uncoveredWork.findMany(), (part) => part.minutes);
  const refunded = sum(await db.refund.findMany(), (refund) => refund.minutesRemoved);
  expect(sum(lots, (lot) => lot.reservedMinutes)).toBe(reserved);
  expect(
    sum(lots, freeMinutes) + reserved + worked - uncovered + refunded + sum(lots, lapsedIn),
  ).toBe(givenMinutes);
}

test("whatever happens, minutes bought and minutes worked are conserved, and no balance goes below zero", async () => {
  const succeeded = new Set<StepName>();
  const conserves = fc.asyncProperty(history, async (steps) => {
    const folder = await openDataFolder();
    try {
      setClock("2027-03-12T15:00:00Z");
      const [first, second] = [await makeClient(), await makeClient()];
      const staff = await makeAdmin();
      for (const terms of CODES) await makeCode(terms);
      const model: Model = { givenMinutes: 0, stopwatches: new Map() };
      for (const { name, isFirstClient, ...turn } of steps) {
        try {
          await STEPS[name]({ ...turn, model, staff, client: isFirstClient ? first : second });
          succeeded.add(name);
        } catch (error) {
          if (!(error instanceof DomainError || error instanceof NoTarget)) throw error;
        }
        await expectConserved(model);
      }
      await expectSumsToEqualARecount();
      expect(await checkIntegrity()).toEqual([]);
    } finally {
      await folder.remove();
    }
  });

  await fc.assert(conserves, { seed: 20270312, numRuns: 12 });
  expect([...succeeded].sort()).toEqual([...NAMES].sort());
}, 240_000);
