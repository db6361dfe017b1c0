import { expect, test } from "vitest";
import { asPerson, asStaff, type Principal, SYSTEM } from "~/domain/access/principal";
import { NOT_ALLOWED } from "~/domain/access/scope";
import { listUsers } from "~/domain/accounts/list-users.server";
import { clientChoices } from "~/domain/clients/choices.server";
import { listClients } from "~/domain/clients/list.server";
import { searchPanel } from "~/domain/clients/search-panel.server";
import { setOwnRates, setTerms } from "~/domain/clients/settings.server";
import { documentPdf } from "~/domain/orders/document-pdf.server";
import { listOrders } from "~/domain/orders/list-orders.server";
import { orderDetail } from "~/domain/orders/order-detail.server";
import { listAuditEvents } from "~/domain/reports/audit/log.server";
import { indexForSearch } from "~/domain/search/indexing.server";
import { createAfterwardsSession } from "~/domain/sessions/add.server";
import { currentOffer, offerFor } from "~/domain/shop/offer.server";
import { countWaitingTickets } from "~/domain/tickets/lists.server";
import { openTicketForClient } from "~/domain/tickets/open-for-client.server";
import { clientThread } from "~/domain/tickets/thread.server";
import { openTicket } from "~/domain/tickets/write.server";
import { setClock } from "~/platform/clock";
import { db, type User } from "~/platform/db/client.server";
import { buy, makeAdmin, makeClient, makeColleague, order } from "../../sandbox/samples/factories";
import { freshDatabase, freshShop } from "../support/domain";
import { pdfText } from "../support/pdf";
import { mailsAbout } from "../support/scheduling";

const service = "web-development";

async function makeCompany(name: string) {
  const manager = await makeClient();
  await db.client.update({ where: { id: manager.clientId }, data: { name } });
  return { manager, member: await makeColleague(manager, "member"), clientId: manager.clientId };
}

test("own rates and terms price one client's orders, and its invoices keep their due date", async () => {
  await freshShop();
  setClock("2027-03-13T03:00:00Z");
  const [{ manager, member, clientId }, other] = [
    await makeCompany("Example Co"),
    await makeClient(),
  ];
  await setOwnRates({ actor: SYSTEM, clientId, rates: { [service]: 9000 } });
  await setTerms({ actor: SYSTEM, clientId, termsDays: 30 });
  const offerTo = (user: User) => offerFor({ actor: asPerson(user), testMode: false });
  expect(await offerTo(manager)).toMatchObject({
    rates: { [service]: 9000 },
    methods: ["stripe", "invoice"],
  });
  for (const user of [member, other]) expect(await offerTo(user)).toEqual(currentOffer(false));
  await expect(order(other, "hours-2", { method: "invoice" })).rejects.toThrow("not offered");

  const orderId = await order(manager, "hours-2", { method: "invoice" });
  await setTerms({ actor: SYSTEM, clientId, termsDays: 7 });
  const { priceCents, dueOn, documents } = await orderDetail(SYSTEM, orderId);
  expect([priceCents, dueOn]).toEqual([18_000, "2027-04-11"]);
  expect(await pdfText((await documentPdf(SYSTEM, documents[0]!.id)).bytes)).toContain(
    "Due Apr 11, 2027",
  );

  await createAfterwardsSession({
    actor: SYSTEM,
    client: clientId,
    service,
    minutes: 30,
    priceCents: null,
  });
  expect(await db.consultingSession.findFirst()).toMatchObject({
    priceCents: 4500,
    personId: null,
  });
  const bookkeeper = asStaff(await makeAdmin({ staffRole: "bookkeeper" }));
  await expect(
    setOwnRates({ actor: bookkeeper, clientId, rates: { [service]: 500 } }),
  ).rejects.toThrow(NOT_ALLOWED);
  await expect(setTerms({ actor: asPerson(manager), clientId, termsDays: 365 })).rejects.toThrow(
    NOT_ALLOWED,
  );
});

test("every search finds a company by its name, and each role gets only its own kinds", async () => {
  await freshDatabase();
  const { manager, member, clientId } = await makeCompany("Müller & Söhne");
  await makeClient();
  await buy(manager, "hours-1");
  const ticket = { service, priority: "low", subject: "Help", description: "Please" } as const;
  await openTicket({ actor: asPerson(member), ...ticket });
  await indexForSearch();
  const [consultant, bookkeeper] = [
    asStaff(await makeAdmin({ staffRole: "consultant" })),
    asStaff(await makeAdmin({ staffRole: "bookkeeper" })),
  ];
  const query = { search: "muller sohne", page: 1 };

  expect((await listClients(consultant, query)).rows).toMatchObject([
    { id: clientId, leftMinutes: 60, owedCents: null },
  ]);
  expect((await listClients(consultant, { search: "", page: 1 })).total).toBe(2);
  expect((await listOrders(SYSTEM, query)).total).toBe(1);
  expect((await listUsers(SYSTEM, query)).total).toBe(2);
  const choices = await clientChoices(consultant, {
    search: "muller colleague",
    withPeople: "all",
  });
  expect([choices.options.map(({ value }) => value), choices.chosen]).toEqual([
    [clientId, member.email],
    member.email,
  ]);

  const kindsFound = async (actor: Principal, search: string) =>
    (await searchPanel(actor, search))
      .filter(({ hits }) => hits.length > 0)
      .map(({ kind }) => kind);
  expect(await kindsFound(consultant, "muller")).toEqual(["Clients", "People", "Tickets"]);
  expect(await kindsFound(bookkeeper, "muller")).toEqual(["Clients", "People"]);
  expect(await kindsFound(bookkeeper, "r-00001")).toEqual(["Documents"]);
  expect(await kindsFound(consultant, "r-00001")).toEqual([]);

  const events = await listAuditEvents(SYSTEM, {
    ...query,
    action: "user.created",
    timeZone: "UTC",
  });
  expect(events.rows.map(({ user }) => user)).toEqual(
    [member, manager].map(({ email }) => ({ id: clientId, email })),
  );
});

test("a ticket that staff open is theirs in the thread, and is mailed to its person", async () => {
  await freshDatabase();
  const [{ member, clientId }, stranger, owner] = [
    await makeCompany("Example Co"),
    await makeClient(),
    await makeAdmin(),
  ];
  const ticket = {
    actor: asStaff(owner),
    clientId,
    service,
    priority: "low",
    subject: "Access",
    description: "We need a login",
  } as const;
  await expect(openTicketForClient({ ...ticket, personId: stranger.id })).rejects.toThrow(
    "this client's people",
  );

  const id = await openTicketForClient({ ...ticket, personId: member.id });
  expect((await clientThread(asPerson(member), id)).opening).toMatchObject({
    author: "Test Admin",
    isStaffReply: true,
  });
  expect(await countWaitingTickets(SYSTEM)).toBe(0);
  expect(await mailsAbout("Access")).toMatchObject([
    { to: member.email, quote: "We need a login" },
  ]);
});
