import net from "node:net";
import { log } from "~/platform/log.server";
import { startSite } from "../../sandbox/site/site";
import { DEMO_PASSWORD, SIGN_INS } from "./cast";
import { startInbox } from "./inbox";
import { MAIL_IN_ENV, postSampleMail } from "./mail-in";
import { seedDemo } from "./seed";
import { startReceiver } from "./webhooks";

function isFree(port: number): Promise<boolean> {
  const probe = net.createServer();
  return new Promise((resolve) => {
    probe.once("error", () => resolve(false));
    probe.listen(port, "127.0.0.1", () => probe.close(() => resolve(true)));
  });
}

function signInLines(url: string): string {
  const lines = Object.entries(SIGN_INS).map(([role, email]) => {
    const area = ["Client", "Member", "Billing"].includes(role) ? "client" : "admin";
    return `  ${role.padEnd(12)}${email.padEnd(25)}${DEMO_PASSWORD}   ${url}/${area}/login`;
  });
  return lines.join("\n");
}

// PORT is the only setting that the demo reads, so it can touch no real data, mail or money.
const wantedPort = Number(process.env.PORT) || 3000;
const port = (await isFree(wantedPort)) ? wantedPort : undefined;
if (!port) console.log(`Port ${wantedPort} is in use, so the demo takes another.`);

console.log("\n▸ Seeding a year of sample data");
log.level = "error";
const receiver = await startReceiver();
const site = await startSite({
  port,
  env: { ...MAIL_IN_ENV, OUTBOUND_ALLOWED_HOSTS: receiver.host },
  prepare: (stripe) => seedDemo(stripe, receiver.url),
});
const inbox = await startInbox(site);
await postSampleMail(site);

console.log(`
Hourbank is running at ${site.url}

${signInLines(site.url)}

  Mail that the site sends   ${inbox.url}
  Webhooks that it sends     ${receiver.url}
  Stripe stand-in            ${site.stripe.url} (no real money moves)
  Data                       ${site.env.DATA_DIR}

Press Ctrl+C to stop. The demo then removes its data.`);

let stopping: Promise<void> | undefined;
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  process.on(signal, () => {
    stopping ??= site.close().then(() => process.exit(0));
  });
}
