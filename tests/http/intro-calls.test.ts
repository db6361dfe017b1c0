import { expect, test } from "vitest";
import { updateLead } from "~/domain/leads/inbox.server";
import { asStaff } from "~/domain/access/principal";
import { addDays } from "~/domain/basics/days";
import { db } from "~/platform/db/client.server";
import { configure, makeAdmin } from "../../sandbox/samples/factories";
import { INQUIRY } from "../../sandbox/samples/inquiry";
import { HttpClient, textOf } from "../../sandbox/site/http";
import { linkIn } from "../../sandbox/stand-ins/smtp";
import { freshSite } from "../support/domain";
import { submitForm } from "../support/page-forms";
import { book, clientWithAnHour } from "../support/scheduling";

const SETTINGS = "/admin/calendar/event-types";
const TURN_ON = { intent: "intro-calls", enabled: "on", minutes: "20", mostPerDay: "4" };
const CALLER = { firstName: "Robin", lastName: "Caller", email: "robin@example.com", topic: "Hi" };

async function lastFreeTime(who: HttpClient, path: string): Promise<string> {
  const html = await (await who.fetch(path)).text();
  return [...html.matchAll(/name="startsAt"[^>]* value="([^"]+)"/g)].at(-1)![1]!;
}

/** The same weekday a week later, whose times are as free and cannot run into the notice. */
const weekAfter = (startsAt: string) => `day=${addDays(startsAt.slice(0, 10), 7)}`;

async function timeNextWeek(visitor: HttpClient): Promise<string> {
  return lastFreeTime(visitor, `/book?${weekAfter(await lastFreeTime(visitor, "/book"))}`);
}

test("an owner turns intro calls on, a visitor books one, and both sides change it", async () => {
  const site = await freshSite();
  const owner = await HttpClient.signedIn(site, await makeAdmin());
  const stranger = (path: string) => new HttpClient(site).fetch(path);
  const visitor = new HttpClient(site);
  const offering = async () => {
    const pages = await Promise.all(["/", "/contact", "/sitemap.xml"].map(stranger));
    return Promise.all(pages.map(async (page) => (await page.text()).includes("/book")));
  };
  expect((await stranger("/book")).status).toBe(404);
  expect((await visitor.post("/book", CALLER)).status).toBe(404);
  expect(await offering()).toEqual([false, false, false]);

  expect((await owner.post(SETTINGS, TURN_ON)).status).toBe(303);
  expect(await offering()).toEqual([true, true, true]);
  expect((await stranger("/book")).headers.get("ETag")).toBeNull();
  expect((await stranger("/book?token=made.up")).status).toBe(404);

  const refused = await visitor.post("/book", { ...CALLER, topic: "Keep this" });
  expect(await textOf(refused)).toMatch(/Choose a time.*Keep this/);
  const startsAt = await timeNextWeek(visitor);
  const sent = await visitor.post("/book", { ...CALLER, startsAt });
  expect(await visitor.read(sent.headers.get("Location")!)).toContain("Held until");

  const link = linkIn(await site.mailTo(CALLER.email, "Confirm your intro call"));
  expect(await visitor.read(link)).toMatch(/Confirm your call.*20 minutes/);
  expect(await db.lead.count()).toBe(0);
  expect((await visitor.post(link, { intent: "confirm" })).status).toBe(303);

  expect(await visitor.read(link)).toMatch(/Your call is booked.*Move Call.*Cancel Call/);

  const { id } = await db.lead.findFirstOrThrow();
  const staffPage = `/admin/leads/${id}/call`;
  const nextWeek = await lastFreeTime(owner, `${staffPage}?${weekAfter(startsAt)}`);
  expect(await owner.read(`/admin/leads/${id}`)).toContain("Move or Cancel");
  const asSpam = await owner.post(`/admin/leads/${id}`, { status: "spam" });
  expect(await owner.read(asSpam.headers.get("Location")!)).toMatch(/stays in the calendar/);
  expect((await owner.post(staffPage, { intent: "move", startsAt: nextWeek })).status).toBe(303);
  expect((await visitor.post(link, { intent: "move", startsAt })).status).toBe(303);
  expect((await visitor.post(link, { intent: "cancel" })).status).toBe(303);
  expect((await owner.post(staffPage, { intent: "cancel" })).status).toBe(303);
  expect(await visitor.read(link)).toContain("This call is cancelled");
  expect(await (await visitor.fetch(link)).text()).toContain("/book?tz=America%2FNew_York");
  expect(await db.introCall.findMany()).toMatchObject([{ inviteSequence: 3 }]);

  await configure("website", { mode: "sign-in" });
  expect((await stranger("/about")).status).toBe(404);
  expect((await stranger("/book")).status).toBe(200);
});

test("a visitor whose time has gone confirms another, and staff cancel it", async () => {
  const site = await freshSite();
  const admin = await makeAdmin();
  await configure("introCalls", { enabled: true });
  const visitor = new HttpClient(site);
  const gone = await timeNextWeek(visitor);
  await visitor.post("/book", { ...CALLER, startsAt: gone });
  const link = linkIn(await site.mailTo(CALLER.email, "Confirm your intro call"));
  const later = `${link}&${weekAfter(gone)}`;
  await db.introCall.updateMany({ data: { heldUntil: null } });
  await book(await clientWithAnHour(), gone, 30, admin);

  const startsAt = await lastFreeTime(visitor, later);
  await submitForm(visitor, later, { intent: "confirm-other", typed: { startsAt } });
  const call = await db.introCall.findFirstOrThrow();
  expect(call).toMatchObject({ status: "booked", startsAt: new Date(startsAt) });

  const owner = await HttpClient.signedIn(site, admin);
  await submitForm(owner, `/admin/leads/${call.leadId}/call`, { intent: "cancel" });
  expect(await db.introCall.findFirst()).toMatchObject({ status: "cancelled" });
});

test("a site without mail offers no intro calls, and says why", async () => {
  const prepare = () => configure("introCalls", { enabled: true });
  const site = await freshSite({ env: { SMTP_URL: "" }, prepare });
  expect((await new HttpClient(site).fetch("/book")).status).toBe(404);
  expect(await new HttpClient(site).read("/")).not.toContain("Free Call");
  const owner = await HttpClient.signedIn(site, await makeAdmin());
  expect(await textOf(await owner.post(SETTINGS, TURN_ON))).toContain("set up email first");
});

test("an inquiry records its page and campaign without script, a cookie or a cached trace", async () => {
  const site = await freshSite();
  const from = (path: string) => ({ Referer: site.url + path });
  const open = (path: string, headers = {}) => new HttpClient(site).fetch(path, { headers });
  const send = (fields: Record<string, string>, headers = {}) =>
    new HttpClient(site).post("/contact", { ...INQUIRY, ...fields }, headers);
  const cached = await (await open("/contact")).text();

  const carried = await open("/about", from("/?utm_campaign=%20Spring&utm_source=news&gclid=1"));
  const about = carried.headers.get("Location")!;
  expect(about).toBe("/about?utm_campaign=spring&utm_source=news");
  expect((await open(about, from("/?utm_campaign=spring"))).headers.get("ETag")).not.toBeNull();
  const doubled = await fetch(`${site.url}//`, { headers: from(about), redirect: "manual" });
  expect(doubled.status).toBeLessThan(500);
  const form = await open("/contact?utm_campaign=spring&utm_source=news", from(about));
  expect([form.headers.get("ETag"), form.headers.get("Set-Cookie")]).toEqual([null, null]);
  const cameFrom = /name="cameFrom" value="([^"]+)"/.exec(await form.text())![1]!;
  expect(await (await open("/contact")).text()).toBe(cached);
  expect(await (await open("/contact/", from("/about"))).text()).not.toContain('name="cameFrom"');

  await send({ cameFrom: cameFrom.replace("&amp;", "&") });
  await send({}, from("/contact?UTM_Campaign=SPRING&utm_source=news"));
  await send({ cameFrom: "/invoice?token=secret" });
  await send({ cameFrom: "/about", website: "spam" });
  const leads = await db.lead.findMany({ orderBy: { id: "asc" } });
  expect(leads.map(({ sourcePath, campaign }) => [sourcePath, campaign])).toEqual([
    ["/about", "spring"],
    ["/contact", "spring"],
    ["/contact", null],
    ["/about", null],
  ]);

  // A second try of one message may name another page, and is still one lead.
  const formKey = /name="formKey" value="([^"]+)"/.exec(cached)![1]!;
  await send({ formKey, cameFrom: "/" });
  await send({ formKey, cameFrom: "/about", landedOn: "/" });
  expect(await db.lead.count()).toBe(5);
  const admin = await makeAdmin();
  await updateLead({ actor: asStaff(admin), id: leads[0]!.id, status: "won", notes: null });
  const owner = await HttpClient.signedIn(site, admin);
  const inbox = await owner.read("/admin/leads");
  expect(inbox).toMatch(/\/about 1 1 100% \/contact 2 0 0% Home page 1 0 0%/);
  expect(inbox).toMatch(/spring \(news\) 2 1 50% No campaign 2 0 0%/);
  const exported = await (await owner.fetch("/admin/data/export/leads")).text();
  expect(exported).toContain(",/about,spring,news,");
});
