import { expect, test } from "vitest";
import { businessDate } from "~/domain/settings/books.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { DAY_MS, fromNow, setClock } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { makeRetainer } from "../../sandbox/samples/retainers";
import { HttpClient } from "../../sandbox/site/http";
import { freshSite } from "../support/domain";
import { ordersOf } from "../support/retainers";
import { work } from "../support/work";

async function start() {
  const site = await freshSite();
  const [staff, client] = [await makeAdmin(), await makeClient()];
  const bookkeeper = await HttpClient.signedIn(site, await makeAdmin({ staffRole: "bookkeeper" }));
  return { site, staff, client, bookkeeper };
}

test("a retainer starts with only the fixed fields, once, and a refusal keeps what was typed", async () => {
  const { site, staff, client, bookkeeper } = await start();
  const fields = {
    client: client.email,
    name: "Care <b>",
    fee: "$1,200",
    hours: "10",
    service: "",
    startsOn: businessDate(),
    rolloverMonths: "1",
    overageRate: "180",
  };
  const refused = await bookkeeper.post("/admin/retainers/new", {
    ...fields,
    rolloverMonths: "13",
  });
  expect(refused.status).toBe(400);
  expect(await refused.text()).toMatch(/from 0 to 12.*value="Care &lt;b&gt;"/s);

  for (let click = 0; click < 2; click += 1) {
    expect(
      (await bookkeeper.post("/admin/retainers/new", { ...fields, formKey: "one" })).status,
    ).toBe(303);
  }
  const retainers = await db.retainer.findMany();
  expect(retainers).toMatchObject([
    { service: null, minutes: 600, feeCents: 120_000, method: "invoice" },
  ]);

  await work(staff, client, { minutes: 630 });
  const list = await bookkeeper.read("/admin/retainers?q=care");
  expect(list).toContain("Monthly Recurring Revenue $1,200.00");
  expect(list).toContain("10h 0m of 10h 0m used 0h 30m overage");
  expect(await bookkeeper.read(`/admin/retainers/${retainers[0]?.id}`)).toContain(
    "Total $1,290.00",
  );

  const consultant = await HttpClient.signedIn(site, await makeAdmin({ staffRole: "consultant" }));
  const path = `/admin/clients/${client.id}`;
  expect(await consultant.read(path)).toContain("10h 0m of 10h 0m used");
  expect(await (await consultant.fetch(path)).text()).not.toMatch(/feeCents|overageRateCents/);
});

test("staff change, renew, pause, resume and end one with plain form posts", async () => {
  const { client, bookkeeper } = await start();
  setClock(fromNow(-40 * DAY_MS));
  const id = await makeRetainer(client);
  setClock(null);
  const path = `/admin/retainers/${id}`;
  const take = async (step: string) => {
    const { renewsOn } = await db.retainer.findUniqueOrThrow({ where: { id } });
    expect(await (await bookkeeper.fetch(`${path}/${step}`)).text()).toContain(
      `name="renewsOn" value="${renewsOn}"`,
    );
    expect((await bookkeeper.post(`${path}/${step}`, { renewsOn })).status).toBe(303);
    return bookkeeper.read(path);
  };
  expect(await bookkeeper.read(path)).toContain("Invoice INV-00001 is 14 or more days overdue");
  expect(await take("renew")).toContain("Renews on");
  expect(await bookkeeper.read(`${path}/renew`)).toContain("Nothing to do");
  expect(await ordersOf(id)).toHaveLength(2);

  const terms = { name: "Care", fee: "1500", hours: "12:30", overageRate: "200" };
  expect((await bookkeeper.post(`${path}/change`, { ...terms, chargesCard: "on" })).status).toBe(
    400,
  );
  await bookkeeper.post(`${path}/change`, terms);
  expect(await bookkeeper.read(path)).toMatch(/10h 0m.*Terms From the Next Period.*12h 30m/s);

  expect(await take("pause")).toContain("Pauses on");
  expect(await take("resume")).toContain("Renews on");
  expect(await take("end")).toContain("Ends on");
  expect((await bookkeeper.fetch(`${path}/other`)).status).toBe(404);
  expect(await checkIntegrity()).toEqual([]);
});
