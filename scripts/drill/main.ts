/**
 * `npm run drill` kills and starves a production build on loopback, and fails if anything is lost
 * or counted twice. `--short` is the form that `npm run test:release` runs, and `--kills N` sets
 * how often the server is killed under load.
 */
import { parseArgs } from "node:util";
import { log } from "~/platform/log.server";
import { crashDrill } from "./crashes";
import { fullDisk, lostWebhooks, mailOutage, stripeOutages } from "./outages";
import { renewalDrill } from "./renewals";
import { setStage, type Stage } from "./stage";

const { values } = parseArgs({
  options: { short: { type: "boolean", default: false }, kills: { type: "string" } },
});
const isShort = values.short;
const kills = Number(values.kills ?? (isShort ? 4 : 50));
if (!Number.isInteger(kills) || kills < 1) {
  console.error("--kills must be a whole number above zero.");
  process.exit(2);
}

const DRILLS: [name: string, run: (stage: Stage) => Promise<string>][] = [
  ["Stripe failing", stripeOutages],
  ["Webhooks lost", (stage) => lostWebhooks(stage, { hurries: isShort })],
  ["SMTP down", mailOutage],
  ["Disk full", fullDisk],
  ["kill -9", (stage) => crashDrill(stage, kills)],
  ["kill -9 during renewals", (stage) => renewalDrill(stage, isShort ? 1 : 10)],
];

log.level = "silent";
const stage = await setStage();
try {
  for (const [name, run] of DRILLS) {
    console.log(`${name}...`);
    console.log(`  ${await run(stage)}`);
  }
  console.log("The drill passed.");
} catch (error) {
  console.error(error, `\nThe server's last output:\n${stage.site.server.output().slice(-3000)}`);
  process.exitCode = 1;
} finally {
  await stage.site.close();
}
