import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { asPerson, asStaff, SYSTEM } from "~/domain/access/principal";
import { ANY_SERVICE, idsOf } from "~/domain/catalog/services";
import { activeServices, serviceIds } from "~/domain/catalog/store.server";
import { previewMerge } from "~/domain/clients/merge-plan.server";
import { deductMinutes } from "~/domain/ledger/adjust-lot.server";
import { balancesOf, lotsServing } from "~/domain/ledger/balance.server";
import { expireDueLots, warnOfExpiringLots } from "~/domain/ledger/expiry.server";
import { grantHours } from "~/domain/ledger/grant.server";
import { deletionEffects } from "~/domain/privacy/deletion-effects.server";
import { analyticsOf } from "~/domain/reports/analytics.server";
import { owedHours } from "~/domain/reports/hours/owed.server";
import { chooseBalance } from "~/domain/scheduling/balances.server";
import { extendTimer } from "~/domain/sessions/extend.server";
import { startTimer } from "~/domain/sessions/timer-steps.server";
import { statementPage } from "~/domain/statements/lines.server";
import { parsePeriod } from "~/domain/statements/period.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { startExport } from "~/domain/transfer/export/export.server";
import { importClients } from "~/domain/transfer/import/apply.server";
import { readImportFile } from "~/domain/transfer/import/read-file.server";
import { addWork } from "~/domain/work/enter.server";
import { setClock } from "~/platform/clock";
import { db, type User } from "~/platform/db/client.server";
import { makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";
import { mergeInto } from "../support/merging";
import { book } from "../support/sessions";

const WEB = "web-development";

async function start(): Promise<User> {
  await freshDatabase();
  setClock("2027-03-12T14:00:00Z");
  return makeClient();
}

function grant(client: User, service: string, minutes: number, expiresOn: string | null = null) {
  const hours = { service, minutes, expiresOn, reason: null };
  return grantHours({ actor: SYSTEM, client: client.clientId, ...hours });
}

async function work(client: User, service: string, minutes: number) {
  const details = { projectId: null, date: "2027-03-12", note: null, isNotCharged: false };
  return addWork({
    actor: asStaff(await makeAdmin()),
    client: client.clientId,
    service,
    minutes,
    ...details,
  });
}

const mails = (subject: string) => db.mail.findMany({ where: { subject: { contains: subject } } });

test("lots are spent by expiry, then those for the service, then the oldest", async () => {
  const client = await start();
  const anyOld = await grant(client, ANY_SERVICE, 60);
  const own = await grant(client, WEB, 60);
  const anyNew = await grant(client, ANY_SERVICE, 60);
  const anyLater = await grant(client, ANY_SERVICE, 60, "2027-06-30");
  const ownLater = await grant(client, WEB, 60, "2027-06-30");
  const anySoon = await grant(client, ANY_SERVICE, 60, "2027-04-30");
  await grant(client, "ai-integration", 60, "2027-03-31");

  const lots = await lotsServing(db, { clientId: client.clientId, service: WEB, isTest: false });
  expect(idsOf(lots)).toEqual([anySoon, ownLater, anyLater, own, anyOld, anyNew]);
  expect([...serviceIds(), ...idsOf(activeServices())]).not.toContain(ANY_SERVICE);
});

test("every active service can be booked and extended from them, and none under their name", async () => {
  const client = await start();
  await makeAdmin();
  await grant(client, ANY_SERVICE, 60);
  await grant(client, "crm-solutions", 15);
  const query = { clientId: client.clientId, service: ANY_SERVICE, isTest: false };

  const { balances, chosen } = await chooseBalance(db, query);
  expect(balances.map(({ service, availableMinutes }) => [service, availableMinutes])).toEqual([
    ["crm-solutions", 75],
    [WEB, 60],
    ["ai-integration", 60],
    ["business-strategy", 60],
  ]);
  expect(chosen).toMatchObject({ service: "crm-solutions", sharedMinutes: 60 });
  expect((await chooseBalance(db, { ...query, isTest: true })).chosen).toBeNull();
  await expect(work(client, ANY_SERVICE, 10)).rejects.toMatchObject({ field: "service" });

  const step = { actor: SYSTEM, sessionId: await book(client, 30) };
  await startTimer(step);
  await extendTimer({ ...step, extraMinutes: 30 });
  await expect(extendTimer({ ...step, extraMinutes: 1 })).rejects.toThrow("has 0 available");
  expect((await chooseBalance(db, query)).balances).toMatchObject([
    { service: "crm-solutions", availableMinutes: 15, sharedMinutes: 0 },
  ]);
  expect(await checkIntegrity()).toEqual([]);
});

test("a balance is low only when the hours for any service are too", async () => {
  const client = await start();
  await grant(client, WEB, 60);
  const lotId = await grant(client, ANY_SERVICE, 120);
  await work(client, WEB, 90);
  expect(await mails("running low")).toEqual([]);

  await deductMinutes({ actor: SYSTEM, lotId, minutes: 45 });
  expect(await mails("running low")).toMatchObject([
    {
      subject: "Your balance is running low",
      content: { heading: "You have 0h 45m left", button: { path: "/consult" } },
    },
  ]);
});

test("their expiry is announced, and is no low balance for a client with other hours", async () => {
  const client = await start();
  await grant(client, WEB, 600);
  await grant(client, ANY_SERVICE, 120, "2027-03-15");
  await warnOfExpiringLots();
  expect(await mails("expire")).toMatchObject([
    { subject: "Your hours for any service expire on Mar 15, 2027" },
  ]);

  setClock("2027-03-17T14:00:00Z");
  await expireDueLots();
  expect(await mails("running low")).toEqual([]);
});

test("reports keep them as one balance, and show their use under the service worked", async () => {
  const client = await start();
  await grant(client, ANY_SERVICE, 300);
  await work(client, "ai-integration", 90);
  const actor = asPerson(client);

  const { minutesByMonth, services } = await analyticsOf(actor, "America/New_York");
  expect(minutesByMonth.at(-1)?.values).toEqual({ "ai-integration": 90 });
  expect(services).toMatchObject([
    { id: ANY_SERVICE, usedMinutes: 90, leftMinutes: 210, outlook: { kind: "runs-out" } },
  ]);
  expect(await owedHours()).toMatchObject([{ service: ANY_SERVICE, minutes: 210 }]);

  const period = parsePeriod({ from: "", to: "" }, "America/New_York");
  const query = { actor, clientId: client.clientId, period, service: ANY_SERVICE };
  const [used] = (await statementPage(query, 1)).rows;
  expect(used).toMatchObject({ service: ANY_SERVICE, minutes: -90, balance: 210 });
  expect(used?.detail).toContain("(AI Integration)");
});

test("a merge moves them, and the previews of a merge and a deletion name them", async () => {
  const client = await start();
  const survivor = await makeClient();
  await grant(client, ANY_SERVICE, 300);
  await work(client, WEB, 60);

  const merge = { actor: SYSTEM, clientId: client.clientId, intoId: survivor.clientId };
  expect((await previewMerge(merge)).hours).toMatchObject([
    { service: ANY_SERVICE, leftMinutes: 240 },
  ]);
  expect(await deletionEffects(SYSTEM, client.id)).toMatchObject({
    hours: [{ service: ANY_SERVICE, minutes: 240 }],
  });
  await mergeInto(client.clientId, survivor.clientId);
  expect(await balancesOf(db, survivor.clientId)).toMatchObject([
    { service: ANY_SERVICE, availableMinutes: 240 },
  ]);
  expect(await checkIntegrity()).toEqual([]);
});

test("they are imported, and their export opens the same balance on another site", async () => {
  async function importAndExport(csv: string): Promise<string> {
    await freshDatabase();
    const file = await readImportFile(Buffer.from(csv));
    await importClients({ actor: SYSTEM, file, sendInvitations: false });
    expect(await db.lot.findMany()).toMatchObject([
      { service: ANY_SERVICE, totalMinutes: 450, priceCents: 90_000 },
    ]);
    return text((await startExport({ actor: SYSTEM, name: "balances", timeZone: "UTC" })).chunks);
  }
  const exported = await importAndExport(
    "Email,First name,Last name,Service,Hours,Value\na@example.com,Test,Client,any,7.5,900\n",
  );
  expect(exported).toContain(",Any Service,7.5,900,");
  await importAndExport(exported);
});
