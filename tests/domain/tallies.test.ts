import { expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { countLeads } from "~/domain/leads/inbox.server";
import { countBySource } from "~/domain/leads/source-counts.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { db } from "~/platform/db/client.server";
import { seedAgency } from "../../sandbox/samples/agency";
import { buy, makeClient } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";
import { totalRevenue } from "../support/payments";
import { expectSumsToEqualARecount } from "../support/recount";
import { backUp } from "../support/restore";

test("the counts of leads follow each change, and a campaign's name goes with its last lead", async () => {
  await freshDatabase();
  seedAgency({ clients: 1, orders: 1, tickets: 3 });
  const campaigns = async () =>
    (await countBySource(SYSTEM, { byPage: 1, byCampaign: 1 })).byCampaign.rows.map(
      ({ source, leads, won }) => [source, leads, won],
    );

  await db.lead.updateMany({ where: { campaign: "summer" }, data: { campaign: "spring" } });
  await db.lead.updateMany({ where: { campaign: "autumn" }, data: { status: "spam" } });
  expect(await campaigns()).toEqual([["spring", 2, 2]]);
  expect(await countLeads(SYSTEM)).toEqual({ won: 2, spam: 1 });
  expect(await checkIntegrity()).toEqual([]);

  await db.lead.deleteMany();
  expect(await db.tally.count({ where: { figure: { startsWith: "lead" } } })).toBe(0);
});

test("a restore takes the sums back with the books", async () => {
  await freshDatabase();
  const client = await makeClient();
  await buy(client, "hours-1");
  const restore = await backUp();
  await buy(client, "hours-2");
  expect(await totalRevenue()).toBe(45_000);

  await restore();
  expect(await totalRevenue()).toBe(15_000);
  await expectSumsToEqualARecount();
});
