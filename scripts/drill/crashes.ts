import assert from "node:assert/strict";
import { randomInt } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { formatCount } from "~/domain/basics/format";
import { closeData, openData } from "~/domain/system/open-data.server";
import { assertCheckPasses, assertPaymentsCredited, type Stage } from "./stage";
import { Traffic } from "./traffic";
import { type Workload, workloadsOn } from "./workloads";

const LIFE_MS = { min: 200, max: 1500 };
const LIVES_PER_SOLO = 3;

interface Run {
  stage: Stage;
  traffic: Traffic;
  /** What each workload's table held before the drill. */
  earlier: Map<Workload, string[]>;
}

/** `unanswered` is how many writes of each kind may have been saved without an answer. */
async function assertNothingLost(
  { stage, traffic, earlier }: Run,
  unanswered: number,
): Promise<void> {
  for (const [workload, acknowledged] of traffic.acknowledged) {
    const expected = [...(earlier.get(workload) ?? []), ...acknowledged];
    const stored = await workload.stored();
    const distinct = new Set(stored);
    const lost = expected.filter((key) => !distinct.has(key));
    assert.deepEqual(lost, [], `An acknowledged ${workload.noun} was lost`);
    assert.ok(stored.length <= expected.length + unanswered, `A ${workload.noun} was made twice`);
  }
  await assertPaymentsCredited(stage);
  await assertCheckPasses(stage);
}

/** Beside all the others, a long write such as an upload seldom gets far. So each also runs alone. */
function workloadsIn(life: number, workloads: Workload[]): Workload[] {
  if (life % LIVES_PER_SOLO !== 0) return workloads;
  const turn = (life / LIVES_PER_SOLO) % workloads.length;
  return workloads.slice(turn, turn + 1);
}

async function killUnderLoad({ stage, traffic }: Run, workloads: Workload[]): Promise<void> {
  for (const workload of workloads) await workload.prepare?.();
  // With no other connection open, the restarted server has to recover the database by itself.
  await closeData();
  traffic.release(workloads);
  await Promise.race([sleep(randomInt(LIFE_MS.min, LIFE_MS.max)), traffic.finished]);
  traffic.hold();
  await stage.site.restart("SIGKILL");
  await openData();
}

export async function crashDrill(stage: Stage, kills: number): Promise<string> {
  const workloads = workloadsOn(stage);
  const earlier = new Map<Workload, string[]>();
  for (const workload of workloads) {
    await workload.prepare?.();
    earlier.set(workload, await workload.stored());
  }
  const traffic = new Traffic(workloads);
  const run = { stage, traffic, earlier };

  for (let kill = 1; kill <= kills; kill += 1) {
    await killUnderLoad(run, workloadsIn(kill, workloads));
    await assertNothingLost(run, 1);
    if (kill % 10 === 0) console.log(`  ${kill} of ${kills}`);
  }
  await traffic.finish();
  await assertNothingLost(run, 0);
  assert.ok(traffic.cutOffCount > 0, "No kill came in the middle of a request");

  const kept = [...traffic.acknowledged].map(([{ noun }, keys]) => formatCount(keys.length, noun));
  const cutOff = formatCount(traffic.cutOffCount, "request");
  return `${kills} kills cut off ${cutOff}. Each kept exactly once: ${kept.join(", ")}.`;
}
