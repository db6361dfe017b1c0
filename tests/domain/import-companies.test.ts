import fs from "node:fs";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { setAddress } from "~/domain/accounts/change-address.server";
import { totalFreeMinutes } from "~/domain/ledger/lot";
import { deleteUser } from "~/domain/privacy/delete-user.server";
import { removePerson } from "~/domain/privacy/remove-person.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { startExport } from "~/domain/transfer/export/export.server";
import { importClients } from "~/domain/transfer/import/apply.server";
import { previewImport } from "~/domain/transfer/import/preview.server";
import { readImportFile } from "~/domain/transfer/import/read-file.server";
import { db } from "~/platform/db/client.server";
import { makeClient } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";
import { mergeInto } from "../support/merging";

const SAMPLE = fs.readFileSync("tests/fixtures/import/companies.csv", "utf8");
const NOTHING = { clients: 0, balances: 0, minutes: 0 };

const read = async (content: string, groupsByCompany = false) => ({
  ...(await readImportFile(Buffer.from(content))),
  groupsByCompany,
});
const importText = async (content: string, groups = false) =>
  importClients({ actor: SYSTEM, file: await read(content, groups), sendInvitations: false });
const exportText = async (name: string) =>
  text((await startExport({ actor: SYSTEM, name, timeZone: "UTC" })).chunks);

async function clientsHere() {
  const clients = await db.client.findMany({
    where: { closedAt: null },
    include: { people: { orderBy: { email: "asc" } }, lots: true },
  });
  return clients
    .map(({ name, billingAddress, billingTaxId, people, lots }) => ({
      name,
      billingAddress,
      billingTaxId,
      people: people.map(({ email, clientRole }) => `${email} ${clientRole}`).join(", "),
      minutes: totalFreeMinutes(lots),
    }))
    .toSorted((a, b) => a.people.localeCompare(b.people));
}

test("people are grouped by company when asked, once, and nobody with an account is moved", async () => {
  await freshDatabase();
  await makeClient({ email: "known@example.com" });
  expect(await previewImport(SYSTEM, await read(SAMPLE))).toMatchObject({
    newCompanies: null,
    groupsByCompany: false,
  });
  const { newCompanies, list } = await previewImport(SYSTEM, await read(SAMPLE, true));
  expect(newCompanies).toBe(1);
  expect(list.rows.map(({ place }) => place)).toEqual([
    null,
    "Manager of Example Co",
    "Member of Example Co",
    null,
  ]);
  expect(list.rows[0]?.notes).toEqual([expect.stringContaining("stays where it is")]);

  expect(await importText(SAMPLE, true)).toEqual({
    clients: 3,
    companies: 1,
    balances: 3,
    minutes: 270,
  });
  expect(await clientsHere()).toMatchObject([
    { name: null, people: "alone@example.com manager", minutes: 60 },
    {
      name: "Example Co",
      billingAddress: "1 Example Street\nRaleigh",
      billingTaxId: "DE123",
      people: "first@example.com manager, second@example.com member",
      minutes: 210,
    },
    { name: null, people: "known@example.com manager" },
  ]);
  expect(await importText(SAMPLE, true)).toEqual(NOTHING);
  expect(await checkIntegrity()).toEqual([]);
});

test("a company's name alone lets nobody into the client that has it", async () => {
  await freshDatabase();
  const { clientId } = await makeClient();
  await db.client.update({ where: { id: clientId }, data: { name: "Example Co" } });
  const { list } = await previewImport(SYSTEM, await read(SAMPLE, true));
  expect(list.rows[0]?.notes).toEqual([expect.stringContaining("already named Example Co")]);
  await importText(SAMPLE, true);
  expect(await db.user.count({ where: { clientId } })).toBe(1);
});

test.each([
  ["users", "balances"],
  ["balances", "users"],
])("companies survive an export, importing %s and then %s", async (...names) => {
  const first = await freshDatabase();
  await importText(SAMPLE, true);
  const alone = await db.user.findUniqueOrThrow({ where: { email: "alone@example.com" } });
  await mergeInto(alone.clientId, (await makeClient()).clientId, "billing");
  const before = await clientsHere();
  const files = await Promise.all(names.map(exportText));
  for (const file of [SAMPLE, ...files]) expect(await importText(file)).toEqual(NOTHING);

  await first.remove();
  await freshDatabase();
  for (const file of [...files, ...files]) await importText(file);
  expect(await clientsHere()).toEqual(before);
  expect(await checkIntegrity()).toEqual([]);
});

test("a file adds nothing again after its people have left, moved or been deleted", async () => {
  await freshDatabase();
  const on = async (email: string) => ({
    actor: SYSTEM,
    userId: (await db.user.findUniqueOrThrow({ where: { email } })).id,
  });
  await importText(SAMPLE, true);
  await removePerson(await on("second@example.com"));
  await setAddress(await on("alone@example.com"), "moved@example.com");
  expect(await importText(SAMPLE, true)).toEqual(NOTHING);
  const { list } = await previewImport(SYSTEM, await read(SAMPLE, true));
  expect(list.rows.filter(({ isLeftOut }) => isLeftOut)).toHaveLength(2);

  await makeClient({ email: "second@example.com" });
  expect(await importText(SAMPLE, true)).toEqual(NOTHING);
  const newcomer = SAMPLE.replace("second@", "third@");
  expect(await importText(newcomer, true)).toMatchObject({ clients: 1, balances: 0 });
  await deleteUser(await on("third@example.com"));
  expect(await importText(newcomer, true)).toMatchObject({ balances: 0 });
});
