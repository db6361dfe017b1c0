import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { forEachDespiteFailures } from "~/platform/worker.server";

test("a request of many turns does not wait for a job's step at each", async () => {
  let steps = 0;
  const job = forEachDespiteFailures(Array(20).fill(null), async () => (steps += 1));
  for (let turn = 0; turn < 50; turn += 1) await nextTurn();
  expect(steps).toBeLessThan(20);
  await job;
  expect(steps).toBe(20);
});

test("a job ends on a thread that is never idle", async () => {
  const done: number[] = [];
  const job = forEachDespiteFailures([1, 2, 3], async (row) => done.push(row));
  while (done.length < 3) await nextTurn();
  await job;
  expect(done).toEqual([1, 2, 3]);
});
