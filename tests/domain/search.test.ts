import { expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { deleteLead, listLeads, updateLead } from "~/domain/leads/inbox.server";
import { listQuotes } from "~/domain/quotes/list.server";
import { indexForSearch } from "~/domain/search/indexing.server";
import { shortlist } from "~/domain/search/shortlist.server";
import { everyWordIn, personPlaces } from "~/domain/search/words";
import { db } from "~/platform/db/client.server";
import { seedAgency, seededId } from "../../sandbox/samples/agency";
import { makeClient } from "../../sandbox/samples/factories";
import { seedQuotes } from "../../sandbox/samples/quotes";
import { freshDatabase } from "../support/domain";
import { fee } from "../support/invoices";
import { draftQuote } from "../support/quotes";

test("a search takes wildcards as text, and words in any case and order", async () => {
  await freshDatabase();
  await makeClient({ email: "a_b@example.com", firstName: "Élan", lastName: "Client" });
  await makeClient({ email: "axb@example.com", company: "100% Test!" });

  async function find(search: string) {
    const users = await db.user.findMany({ where: everyWordIn(search, personPlaces) });
    return users.map(({ email }) => email).sort();
  }

  expect(await find("A_B")).toEqual(["a_b@example.com"]);
  expect(await find("%")).toEqual(["axb@example.com"]);
  expect(await find("test!")).toEqual(["axb@example.com"]);
  expect(await find("client  élan")).toEqual(["a_b@example.com"]);
  expect(await find("")).toHaveLength(2);
});

test("the index finds what reading every row would, after each kind of change", async () => {
  await freshDatabase();
  seedAgency({ clients: 3, orders: 3, tickets: 1100 });
  const id = seededId("lead", 7);
  const find = async (search: string) =>
    (await listLeads(SYSTEM, { search, page: 1 })).rows.map((row) => row.id);

  expect(await find("LEAD7@example number")).toEqual([id]);
  expect(await indexForSearch()).toBe(false);
  expect(await shortlist("lead", "lead7@example")).toEqual({ id: { in: [id] } });
  expect(await find("LEAD7@example number")).toEqual([id]);
  await updateLead({ actor: SYSTEM, id, status: "won", notes: 'Wants 100% "Œuvre" branding 🙂ok' });
  for (const search of ["œuvre", '"Œuvre"', "100%", "🙂ok", "0% could"]) {
    expect(await find(search), search).toEqual([id]);
  }
  for (const search of ["1_0%", "a\0bc", "NEAR(", "wants-not"])
    expect(await find(search)).toEqual([]);

  await indexForSearch();
  expect(await find("oeuvre")).toEqual([id]);
  await deleteLead({ actor: SYSTEM, id });
  await indexForSearch();
  expect(await shortlist("lead", "œuvre")).toEqual({ id: { in: [] } });
  expect(await shortlist("lead", "example")).toBeUndefined();
});

test("a quote is found by its lines, its client and its lead, indexed or not", async () => {
  await freshDatabase();
  seedAgency({ clients: 3, orders: 3, tickets: 1 });
  await seedQuotes(3);
  const id = seededId("quote", 1);
  const forLead = await draftQuote({ lead: seededId("lead", 0) }, [fee(100)]);
  await db.orderLine.update({ where: { id }, data: { description: "Logo design" } });
  const find = async (search: string) =>
    (await listQuotes(SYSTEM, { search, page: 1 })).rows.map((row) => row.id);

  for (const state of ["waiting", "indexed"]) {
    expect(await find("LOGO"), state).toEqual([id]);
    expect(await find("client1@example design"), state).toEqual([id]);
    expect(await find("client2@example design"), state).toEqual([]);
    expect(await find("lead0@example"), state).toEqual([forLead]);
    await indexForSearch();
  }
});

test("a long list is counted only so far, and its last page can still be reached", async () => {
  await freshDatabase();
  seedAgency({ clients: 3, orders: 3, tickets: 1100 });
  const list = (page: number) => listLeads(SYSTEM, { search: "example", page });
  expect(await list(1)).toMatchObject({ total: 1001, isCapped: true });
  expect(await list(Number.MAX_SAFE_INTEGER)).toMatchObject({
    page: 44,
    total: 1100,
    isCapped: false,
  });
});
