import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { transactOnce } from "~/domain/submissions/once.server";
import { afterCommit, db, transact, type Tx } from "~/platform/db/client.server";
import { buy, makeClient } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";
import {
  APPEND_ONLY,
  BELOW_ZERO,
  BORN_WITH_MINUTES,
  expectGuarded,
  OFF_THE_LEDGER,
} from "../support/guards";

function write(to: Tx, key: string) {
  return to.setting.create({ data: { key, value: {}, updatedAt: new Date() } });
}

async function storedKeys() {
  return (await db.setting.findMany()).map(({ key }) => key).sort();
}

test("a write survives another request's rollback", async () => {
  await freshDatabase();
  let letOthersIn!: () => void;
  const isOpen = new Promise<void>((resolve) => (letOthersIn = resolve));

  const failing = transact(async (tx) => {
    await write(tx, "rolled back");
    letOthersIn();
    for (let turn = 0; turn < 50; turn += 1) await nextTurn();
    throw new Error("Changed my mind");
  });
  const other = isOpen.then(() => write(db, "acknowledged"));

  await expect(failing).rejects.toThrow("Changed my mind");
  await other;
  expect(await storedKeys()).toEqual(["acknowledged"]);
});

test("using db inside a transaction fails instead of hanging", async () => {
  await freshDatabase();
  await expect(transact(() => write(db, "lost"))).rejects.toThrow("Use `tx`");
  await transact((tx) => write(tx, "next"));
  expect(await storedKeys()).toEqual(["next"]);
});

test("what waits for a commit is dropped by a rollback", async () => {
  await freshDatabase();
  const ran: string[] = [];
  await transact(async () => afterCommit(() => ran.push("committed")));
  const failing = transact(async () => {
    afterCommit(() => ran.push("rolled back"));
    throw new Error("No");
  });
  await expect(failing).rejects.toThrow("No");
  expect(ran).toEqual(["committed"]);
});

test("a form sent five times at once acts once, and each gets the result", async () => {
  await freshDatabase();
  const actor = { ...SYSTEM, submissionKey: "one form" };
  const send = (index: number) =>
    transactOnce(actor, async (tx) => (await write(tx, `try ${index}`)).key);
  const results = await Promise.all([0, 1, 2, 3, 4].map(send));
  expect(await storedKeys()).toEqual([...new Set(results)]);
  expect(await storedKeys()).toHaveLength(1);
});

test("after every migration the database itself still guards the books", async () => {
  await freshDatabase();
  const order = await buy(await makeClient(), "hours-1");
  const { id, ...entry } = await db.ledgerEntry.findFirstOrThrow();
  const payment = await db.payment.findFirstOrThrow({ omit: { id: true } });
  const lot = await db.lot.findFirstOrThrow({ omit: { id: true, orderId: true, lineId: true } });

  await expectGuarded(
    db.ledgerEntry.update({ where: { id }, data: { totalDelta: 600 } }),
    APPEND_ONLY,
  );
  await expectGuarded(db.ledgerEntry.delete({ where: { id } }), APPEND_ONLY);
  await expectGuarded(db.ledgerEntry.create({ data: { ...entry, totalDelta: -61 } }), BELOW_ZERO);
  await expectGuarded(
    db.lot.updateMany({ where: { orderId: order.id }, data: { totalMinutes: 600 } }),
    OFF_THE_LEDGER,
  );
  await expectGuarded(db.lot.create({ data: lot }), BORN_WITH_MINUTES);
  await expectGuarded(
    db.payment.create({ data: payment }),
    "A settled order takes no further payment",
  );
  expect(await db.lot.findMany()).toMatchObject([{ totalMinutes: 60 }]);
});
