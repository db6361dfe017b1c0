import { describe, expect, onTestFinished, test } from "vitest";
import { asPerson, asStaff, SYSTEM, VISITOR } from "~/domain/access/principal";
import { rememberAddress } from "~/domain/accounts/former-addresses.server";
import { sum } from "~/domain/basics/numbers";
import { clientHeading, clientOverview } from "~/domain/clients/file.server";
import { listClients } from "~/domain/clients/list.server";
import { searchPanel } from "~/domain/clients/search-panel.server";
import { linkedInvoice } from "~/domain/delivery/by-link.server";
import { openEditor } from "~/domain/invoice-editor/editor.server";
import { issueReviewed, reviewDraft } from "~/domain/invoice-editor/review.server";
import { saveInvoice } from "~/domain/invoice-editor/save.server";
import { deleteLead } from "~/domain/leads/inbox.server";
import { deleteDraft, duplicateOf } from "~/domain/orders/drafts.server";
import type { LineInput } from "~/domain/orders/lines";
import { listOrders } from "~/domain/orders/list-orders.server";
import { cancelOrder } from "~/domain/payments/close-order.server";
import { markOrderPaid } from "~/domain/payments/record-payment.server";
import { issueCreditNote, writeOff } from "~/domain/payments/credit-note.server";
import { deleteUser } from "~/domain/privacy/delete-user.server";
import { userDataJson } from "~/domain/privacy/my-data.server";
import { recordAcceptance } from "~/domain/quotes/answer.server";
import { billQuote, type Deposit } from "~/domain/quotes/bill.server";
import { declineByLink, linkedQuote, linkedQuotePdf } from "~/domain/quotes/by-link.server";
import { convertLead } from "~/domain/quotes/convert-lead.server";
import { depositShares } from "~/domain/quotes/deposit";
import { quoteDetail } from "~/domain/quotes/detail.server";
import { saleOfLead } from "~/domain/quotes/lead-history.server";
import { listQuotes, type QuoteFilter } from "~/domain/quotes/list.server";
import { quotesOfClient } from "~/domain/quotes/portal.server";
import { LEADS_CLIENT } from "~/domain/quotes/quote";
import { endQuote, reviewQuote, sendQuote } from "~/domain/quotes/send.server";
import { openQuoteEditor, saveQuote } from "~/domain/quotes/write.server";
import { writeInvoice } from "~/domain/receivables/issue.server";
import { discountLot } from "~/domain/refunds/discount.server";
import { refundPayment } from "~/domain/refunds/refund.server";
import { attention } from "~/domain/reports/attention.server";
import { billingOf } from "~/domain/reports/billing.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { deliverDueMail } from "~/domain/system/mail.server";
import { computeTaxes, totalTax } from "~/domain/tax/compute";
import { endGlobalTestMode, startGlobalTestMode } from "~/domain/test-mode/switch.server";
import { DAY_MS, fromNow, setClock } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import { configure, makeAdmin, makeClient, makeColleague } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";
import { documentsOf, fee, hours, QUEBEC, taxSiteAt, transfer, VAT } from "../support/invoices";
import { mergeInto } from "../support/merging";
import { freshOutbox } from "../support/outbox";
import { minutesOf } from "../support/payments";
import { pdfText } from "../support/pdf";
import {
  accept,
  draftBillOf,
  draftQuote,
  makeLead,
  quoteToken,
  send,
  sentQuote,
} from "../support/quotes";
import { backUp } from "../support/restore";

const actor = SYSTEM;
const ALL = { search: "", page: 1 };

const standing = async (id: string) => (await quoteDetail(actor, id)).standing;
const answer = async (token: string) => (await linkedQuote(token))?.answer;
const orderOf = (id: string) => db.order.findUniqueOrThrow({ where: { id } });
const listed = async (status: QuoteFilter) =>
  (await listQuotes(actor, { ...ALL, status })).rows.map(({ id }) => id);
const posted = (lines: LineInput[]) => lines.map((line, slot) => ({ ...line, slot, number: 1 }));
const invitations = () =>
  db.mail.count({ where: { subject: { startsWith: "Set your password" } } });

function passDays(days: number): void {
  setClock(fromNow(days * DAY_MS));
  onTestFinished(() => setClock(null));
}

async function issue(orderId: string, mayExceedQuote = false): Promise<string> {
  const { shown } = await reviewDraft(actor, orderId);
  await issueReviewed({ actor, orderId, shown, mayExceedQuote });
  return orderId;
}

async function bill(id: string, deposit: Deposit | null = null): Promise<string> {
  const replaces = (await quoteDetail(actor, id)).billing?.draftIds.join(",");
  return billQuote({ actor, id, deposit, replaces });
}

async function acceptedQuote(lines: LineInput[], depositPercent?: number) {
  const client = await makeClient();
  const id = await accept(await sentQuote({ client: client.id }, lines, { depositPercent }));
  return { client, id };
}

describe("a quote", () => {
  test("is mailed to the managers with its PDF, and prints the same whatever changes later", async () => {
    const mailbox = await freshOutbox();
    const client = await makeClient();
    await makeColleague(client, "billing");
    const rateId = await taxSiteAt(VAT);
    const id = await sentQuote({ client: client.id }, [fee(100_000)], { depositPercent: 30 });
    await deliverDueMail();
    expect(mailbox.received.map(({ recipients }) => recipients)).toEqual([[client.email]]);
    const token = await quoteToken(id);
    expect(mailbox.received[0]!.text).toContain(`/quote/view?token=${token}`);
    const mailed = await pdfText(mailbox.received[0]!.attachments[0]!.content);
    expect(mailed).toMatch(/Quote Q-00001[^]*Valid until[^]*\$1,190\.00[^]*30% \(\$357\.00/);

    await db.taxRate.update({ where: { id: rateId }, data: { rate: 21_000 } });
    await configure("billing", { legalName: "Renamed Ltd" });
    expect(await pdfText((await linkedQuotePdf(token)).bytes)).toBe(mailed);
    await expect(draftQuote({ id }, [fee(1)])).rejects.toThrow("has been sent");
    expect(await linkedQuote(token.slice(0, -1))).toBeNull();
    expect(await linkedInvoice(token)).toBeNull();
  });

  test("is no invoice, no debt and cannot be paid", async () => {
    await freshDatabase();
    const { clientId } = await makeClient();
    const orderId = await sentQuote({ client: clientId }, [hours(2)]);
    expect((await listOrders(actor, ALL)).rows).toEqual([]);
    expect((await listOrders(actor, { ...ALL, status: "draft" })).rows).toEqual([]);
    expect(await billingOf(actor, clientId, ALL)).toMatchObject({
      orders: { total: 0 },
      openCents: 0,
    });
    for (const attempt of [
      () => openEditor(actor, { orderId }),
      () => openEditor(actor, { from: orderId }),
      () => writeInvoice({ actor, orderId, clientId, lines: [fee(1)], intent: "issue" }),
      () => deleteDraft({ actor, orderId }),
      () => transfer(orderId),
      () => cancelOrder({ actor, orderId }),
      () => issueCreditNote({ actor, orderId }),
    ]) {
      await expect(attempt()).rejects.toThrow(/not found|draft/);
    }
    expect(await checkIntegrity()).toEqual([]);
  });

  test("is sent only as it was shown, and saved only over what was opened", async () => {
    await freshDatabase();
    const id = await draftQuote({ client: (await makeClient()).id }, [fee(100)]);
    const { shown } = await reviewQuote(actor, id);
    const version = String((await openQuoteEditor(actor, { id })).editor.saved.version);
    await draftQuote({ id }, [fee(100)], { depositPercent: 50 });
    await expect(sendQuote({ actor, id, shown })).rejects.toThrow("has changed since it was shown");
    const stale = saveQuote({ actor, target: { id }, form: { lines: posted([fee(5)]) }, version });
    await expect(stale).rejects.toThrow("has changed since it was opened");
    passDays(32);
    await expect(send(id)).rejects.toThrow("has passed");
  });

  test("takes one answer, until it expires or is withdrawn", async () => {
    await freshDatabase();
    const target = { client: (await makeClient()).id };
    const quote = () => sentQuote(target, [fee(100)]);
    const [raced, declined, withdrawn, late] = [
      await quote(),
      await quote(),
      await quote(),
      await quote(),
    ];
    const results = await Promise.allSettled([accept(raced), accept(raced)]);
    expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
    expect(await db.order.count({ where: { quoteId: raced } })).toBe(1);
    await expect(endQuote({ actor, id: raced, step: "withdraw" })).rejects.toThrow("Accepted");

    await declineByLink({ actor: VISITOR, token: await quoteToken(declined), reason: "Too dear" });
    await expect(accept(declined)).rejects.toThrow("has been declined");
    const told = await db.mail.findFirst({ where: { subject: "Quote Q-00002 was declined" } });
    expect(told).toMatchObject({ recipient: "hello@example.com", content: { quote: "Too dear" } });
    await endQuote({ actor, id: withdrawn, step: "withdraw" });
    await expect(accept(withdrawn)).rejects.toThrow("withdrawn");

    passDays(32);
    await expect(accept(late)).rejects.toThrow("has expired");
    expect(await listed("ended")).toEqual([late, withdrawn, declined]);
    await recordAcceptance({ actor, id: late, name: "By Phone" });
    expect(await quoteDetail(actor, late)).toMatchObject({
      acceptedBy: "By Phone",
      recordedBy: "System",
    });
  });

  test("gives way to its next version when that is sent", async () => {
    const mailbox = await freshOutbox();
    const first = await sentQuote({ client: (await makeClient()).id }, [fee(100_000)]);
    const second = await draftQuote({ revises: first }, [fee(90_000)]);
    await expect(draftQuote({ revises: first }, [fee(1)])).rejects.toThrow("begun already");
    expect(await standing(first)).toBe("open");
    await send(second);
    await expect(accept(first)).rejects.toThrow("A newer version");
    await deliverDueMail();
    expect(mailbox.received.map(({ subject }) => subject)).toEqual([
      expect.stringContaining("Q-00002"),
    ]);
    expect(mailbox.received[0]!.text).toContain("Version 2, which replaces quote Q-00001");

    const third = await draftQuote({ revises: second }, [fee(80_000)]);
    const { shown } = await reviewQuote(actor, third);
    await accept(second);
    await expect(sendQuote({ actor, id: third, shown })).rejects.toThrow("has changed");
    await issue(await draftBillOf(second));
    await expect(send(third)).rejects.toThrow("has been invoiced");
  });

  test("repeats no number after a restore, and an ended one stays ended", async () => {
    await freshDatabase();
    const first = await sentQuote({ client: (await makeClient()).id }, [fee(100)]);
    const restore = await backUp();
    await sentQuote({ revises: first }, [fee(200)]);
    await restore();
    expect(await answer(await quoteToken(first))).toBe("withdrawn");
    const again = await sentQuote({ revises: first }, [fee(300)]);
    expect((await quoteDetail(actor, again)).number).toBe("Q-00003");
    expect(await checkIntegrity()).toEqual([]);
  });

  test("of test mode has its own series, and goes when that ends", async () => {
    await freshDatabase();
    await startGlobalTestMode(actor);
    await sentQuote({ lead: await makeLead() }, [fee(100)]);
    const { id } = await acceptedQuote([fee(100)]);
    expect((await quoteDetail(actor, id)).number).toBe("TEST-Q-00002");
    const orderId = await issue(await draftBillOf(id));
    expect((await orderOf(orderId)).isTest).toBe(true);
    await endGlobalTestMode(actor);
    expect(await db.quote.count()).toBe(0);
    expect(await checkIntegrity()).toEqual([]);
  });

  test("is seen only by the roles that may", async () => {
    await freshDatabase();
    const { client, id } = await acceptedQuote([fee(100)]);
    await draftQuote({ client: client.id }, [fee(5)]);
    const leadId = await makeLead({ company: "Zephyr Kites" });
    const forLead = await sentQuote({ lead: leadId }, [fee(100)]);
    const consultant = asStaff(await makeAdmin({ staffRole: "consultant" }));
    const bookkeeper = asStaff(await makeAdmin({ staffRole: "bookkeeper" }));

    expect((await saleOfLead(consultant, leadId)).quotes).toBeNull();
    expect((await clientOverview(consultant, client.id)).quotes).toBeNull();
    expect(await attention(consultant)).not.toHaveProperty("quotesToBill");
    await expect(listQuotes(consultant, ALL)).rejects.toThrow("role");
    expect((await listQuotes(bookkeeper, ALL)).total).toBe(2);
    await expect(quoteDetail(bookkeeper, forLead)).rejects.toThrow("not found");
    await expect(openQuoteEditor(bookkeeper, { lead: leadId })).rejects.toThrow("role");
    for (const [search, hit] of [
      ["zephyr", forLead],
      ["q 1", id],
      ["Q-00002", forLead],
    ]) {
      const group = (await searchPanel(actor, search!)).find(({ kind }) => kind === "Quotes");
      expect(group?.hits.map(({ id }) => id)).toEqual([hit]);
    }

    expect((await quotesOfClient(asPerson(client), 1)).rows).toMatchObject([{ id }]);
    expect((await quotesOfClient(asPerson(await makeClient()), 1)).rows).toEqual([]);
    const member = asPerson(await makeColleague(client, "member"));
    await expect(quotesOfClient(member, 1)).rejects.toThrow("role");
    let download = "";
    for await (const chunk of userDataJson(asPerson(client))) download += chunk;
    expect(JSON.parse(download).quotes).toMatchObject([{ number: 1, acceptedBy: "Ada Buyer" }]);
  });
});

describe("invoicing a quote", () => {
  test("a deposit's tax and the rest's add up to the quote's, for any amount", () => {
    for (const terms of [VAT, QUEBEC, { name: "Low", rate: 2500 }]) {
      const taxRate = { id: "rate", secondName: null, secondRate: null, ...terms };
      const taxesOn = (netCents: number) => computeTaxes([{ netCents, taxRate }], "taxed");
      for (let whole = 10_001; whole < 14_000; whole += 7) {
        const wanted = Math.round(whole * 0.3);
        const cents = depositShares(new Map([["rate", whole]]), taxesOn(whole), wanted).get(
          "rate",
        )!;
        const tax = totalTax(taxesOn(cents)) + totalTax(taxesOn(whole - cents));
        expect(tax).toBe(totalTax(taxesOn(whole)));
        expect(Math.abs(cents - wanted)).toBeLessThanOrEqual(20);
      }
    }
  });

  test("two deposits and the rest come to the quote, and give its hours once", async () => {
    await freshDatabase();
    const other = await db.taxRate.create({ data: VAT });
    await taxSiteAt(QUEBEC);
    const lines = [
      fee(333_333),
      hours(7),
      fee(4999, { tax: other.id }),
      fee(1001, { tax: null }),
      fee(-2550),
    ];
    const { client, id } = await acceptedQuote(lines, 33);
    expect((await attention(actor)).quotesToBill).toBe(1);
    expect(await listed("to-bill")).toEqual([id]);

    const first = await issue(await draftBillOf(id));
    await transfer(first);
    const second = await issue(await bill(id, { netCents: 77_777 }));
    await transfer(second);
    expect([await minutesOf(client), await standing(id)]).toEqual([0, "part invoiced"]);
    expect([(await attention(actor)).quotesToBill, await listed("deposit")]).toEqual([0, [id]]);
    await expect(bill(id, { percent: 60 })).rejects.toThrow("that is left");

    const rest = await issue(await bill(id));
    await transfer(rest);
    const invoices = await Promise.all([first, second, rest].map(orderOf));
    const quoted = await orderOf(id);
    expect(sum(invoices.map(({ priceCents }) => priceCents))).toBe(quoted.priceCents);
    expect(sum(invoices.map(({ taxCents }) => taxCents))).toBe(quoted.taxCents);
    expect([await minutesOf(client), await standing(id)]).toEqual([420, "invoiced"]);
    await expect(bill(id)).rejects.toThrow("invoiced already");
    expect(await checkIntegrity()).toEqual([]);
  });

  test("an edited draft goes beyond it only when that is confirmed, and the invoice says so", async () => {
    await freshDatabase();
    const { client, id } = await acceptedQuote([fee(100_000), hours(1)]);
    const orderId = await draftBillOf(id);
    const edit = (lines: LineInput[], intent: "draft" | "issue") =>
      writeInvoice({ actor, orderId, clientId: client.id, lines, intent });
    await expect(edit([fee(85_000), hours(2)], "issue")).rejects.toThrow("1h 0m more than quote");
    await edit([fee(90_000), hours(1)], "draft");
    expect((await reviewDraft(actor, orderId)).warnings.join()).toContain("leaves $100.00");

    await edit([fee(110_000), hours(1)], "draft");
    expect((await reviewDraft(actor, orderId)).excess).toContain("$100.00 more than was quoted");
    await expect(issue(orderId)).rejects.toThrow("Tick the box");
    await issue(orderId, true);
    const [invoice] = await documentsOf(orderId);
    expect(invoice!.details).toEqual({ quote: { number: "Q-00001", excessCents: 10_000 } });
  });

  test("the last invoice waits as a draft, and warns of what is unpaid of the deposit", async () => {
    await freshDatabase();
    const { id } = await acceptedQuote([fee(85_000), hours(1)], 40);
    const orderId = await issue(await draftBillOf(id));
    expect(await attention(actor)).toMatchObject({ draftInvoices: 0 });
    const rest = await bill(id);
    expect(await attention(actor)).toMatchObject({ draftInvoices: 1 });
    await markOrderPaid({ actor, orderId, amountCents: 10_000 });
    const warnings = async () => (await reviewDraft(actor, rest)).warnings.join();
    expect(await warnings()).toMatch(/\$300.00 of the deposit .* unpaid.* hours .* do not wait/);
    await markOrderPaid({ actor, orderId });
    expect(await warnings()).not.toContain("deposit");
  });

  test("a duplicate counts toward it, unless it is for other work", async () => {
    await freshDatabase();
    const { client, id } = await acceptedQuote([fee(100_000)], 40);
    const from = await issue(await draftBillOf(id));
    const rest = await bill(id);
    const { shown } = await reviewDraft(actor, rest);
    const duplicate = (countsTowardQuote: boolean) => {
      const form = { client: client.id, lines: posted([fee(40_000)]), countsTowardQuote };
      return saveInvoice({ actor, from, form, intent: "issue" });
    };
    await duplicate(true);
    await expect(duplicate(true)).rejects.toThrow("$200.00 more than was quoted");
    await duplicate(false);
    await expect(issueReviewed({ actor, orderId: rest, shown })).rejects.toThrow("has changed");
    await expect(issue(rest)).rejects.toThrow("Tick the box");
    expect((await orderOf(await bill(id))).priceCents).toBe(20_000);
  });

  test("a second tab cannot add a second draft", async () => {
    await freshDatabase();
    const { id } = await acceptedQuote([fee(100_000)]);
    const replaces = await draftBillOf(id);
    await billQuote({ actor, id, deposit: { percent: 50 }, replaces });
    await expect(billQuote({ actor, id, deposit: null, replaces })).rejects.toThrow("meanwhile");
    await endQuote({ actor, id, step: "close" });
    expect(await db.order.count({ where: { quoteId: id } })).toBe(0);
    expect([await standing(id), (await attention(actor)).quotesToBill]).toEqual(["closed", 0]);
  });

  test("what is credited can be invoiced again, and what is written off cannot", async () => {
    await freshDatabase();
    const { id } = await acceptedQuote([fee(100_000)], 50);
    const deposit = await issue(await draftBillOf(id));
    await issueCreditNote({ actor, orderId: deposit, amounts: [10_000] });
    await writeOff({ actor, orderId: deposit });
    const rest = await issue(await bill(id));
    expect((await orderOf(rest)).priceCents).toBe(60_000);
    await cancelOrder({ actor, orderId: rest });
    expect(await standing(id)).toBe("part invoiced");
    expect((await orderOf(await issue(await bill(id)))).priceCents).toBe(60_000);
    expect((await quoteDetail(actor, id)).invoicedCents).toBe(100_000);
  });

  test("tax that has risen since it was accepted must be confirmed too", async () => {
    await freshDatabase();
    const rateId = await taxSiteAt(VAT);
    const id = await sentQuote({ client: (await makeClient()).id }, [fee(100_000)]);
    await db.taxRate.update({ where: { id: rateId }, data: { archivedAt: fromNow(0) } });
    await taxSiteAt({ name: "New VAT", rate: 21_000 });
    const { excess } = await reviewDraft(actor, await draftBillOf(await accept(id)));
    expect(excess).toContain("$20.00 more than was quoted");
  });
});

describe("hours for which a deposit was paid", () => {
  /** Ten hours for $1,500 and VAT, half of it paid ahead. */
  async function halfPaid() {
    await freshDatabase();
    await taxSiteAt(VAT);
    const { client, id } = await acceptedQuote([hours(10)], 50);
    await transfer(await issue(await draftBillOf(id)));
    return { client, id, orderId: await issue(await bill(id)) };
  }
  const worth = async (orderId: string) =>
    (await db.lot.findFirstOrThrow({ where: { orderId } })).priceCents;

  test("are worth all that was paid, and a refund takes only those that it pays back", async () => {
    const { client, id, orderId } = await halfPaid();
    const paymentId = await transfer(orderId);
    expect(await worth(orderId)).toBe(150_000);
    await refundPayment({ actor, paymentId, amountCents: 35_700 });
    expect([await minutesOf(client), await worth(orderId)]).toEqual([480, 120_000]);

    await refundPayment({ actor, paymentId });
    expect([await minutesOf(client), await worth(orderId)]).toEqual([0, 0]);
    expect(await standing(id)).toBe("part invoiced");
    expect(await checkIntegrity()).toEqual([]);
  });

  test("open as far as both invoices are paid, when the rest is written off", async () => {
    const { client, orderId } = await halfPaid();
    await transfer(orderId, 17_850);
    await writeOff({ actor, orderId });
    expect([await minutesOf(client), await worth(orderId)]).toEqual([360, 90_000]);
    expect(await checkIntegrity()).toEqual([]);
  });

  test("keep their worth on a duplicate that replaces the last invoice", async () => {
    const { client, orderId: from } = await halfPaid();
    await issueCreditNote({ actor, orderId: from });
    const lines = posted((await duplicateOf(actor, from)).lines);
    const form = { client: client.id, lines };
    const { orderId } = await saveInvoice({ actor, from, form, intent: "draft" });
    await transfer(await issue(orderId));
    expect(await worth(orderId)).toBe(150_000);
  });

  test("are discounted without giving the quote room to charge that again", async () => {
    const { client, id, orderId } = await halfPaid();
    await transfer(orderId);
    await discountLot({ actor, lotId: (await db.lot.findFirstOrThrow()).id, percent: 100 });
    expect([await minutesOf(client), await worth(orderId)]).toEqual([600, 75_000]);
    await expect(bill(id)).rejects.toThrow("invoiced already");
    expect(await checkIntegrity()).toEqual([]);
  });
});

describe("a lead", () => {
  test("is no client until it accepts, and is then led to the portal", async () => {
    await freshDatabase();
    const lead = await makeLead({ company: "Zephyr Kites", message: "We need a shop." });
    const id = await sentQuote({ lead }, [fee(100_000)], { depositPercent: 25 });
    expect([(await listClients(actor, ALL)).total, await db.user.count()]).toEqual([0, 0]);
    expect((await db.lead.findFirstOrThrow()).status).toBe("contacted");
    expect(await checkIntegrity()).toEqual([]);

    await accept(id);
    const [client] = (await listClients(actor, ALL)).rows;
    expect(client).toMatchObject({ name: "Zephyr Kites", email: "visitor@example.com" });
    expect(await clientOverview(actor, client!.id)).toMatchObject({
      inquiries: [{ id: lead, status: "won", message: "We need a shop." }],
      quotes: [{ id, standing: "accepted" }],
    });
    expect(await invitations()).toBe(1);
    passDays(10);
    await transfer(await issue(await draftBillOf(id)));
    expect(await invitations()).toBe(2);
    expect(await checkIntegrity()).toEqual([]);
  });

  test("is converted once, with an invitation only if asked", async () => {
    await freshDatabase();
    const leadId = await makeLead();
    const convert = (invite: boolean) => convertLead({ actor, leadId, invite });
    const clientId = await convert(false);
    expect(await invitations()).toBe(0);
    expect([await convert(true), await convert(true)]).toEqual([clientId, clientId]);
    expect([await db.user.count(), await invitations()]).toEqual([1, 1]);
    const spam = await makeLead({ website: "x" });
    await expect(convertLead({ actor, leadId: spam, invite: true })).rejects.toThrow("spam");
  });

  test("joins the client that has, or had, its address", async () => {
    await freshDatabase();
    const company = await makeClient();
    const member = await makeColleague(company, "member", { email: "new@example.com" });
    await transact((tx) => rememberAddress(tx, { ...member, email: "old@example.com" }));
    const convert = async (email: string, asNewClient = false) =>
      convertLead({ actor, leadId: await makeLead({ email }), invite: false, asNewClient });
    expect(await convert(" NEW@Example.com ", true)).toBe(company.id);
    expect(await convert("Old@example.com")).toBe(company.id);
    expect(await convert("old@example.com", true)).not.toBe(company.id);

    const id = await draftQuote({ lead: await makeLead({ email: member.email }) }, [fee(100)]);
    expect((await reviewQuote(actor, id)).addresses).toEqual([company.email]);
  });

  test("that accepts from a client's former address is not filed under that client", async () => {
    await freshDatabase();
    const client = await makeClient();
    await transact((tx) => rememberAddress(tx, { ...client, email: "visitor@example.com" }));
    const id = await accept(await sentQuote({ lead: await makeLead() }, [fee(100)]));
    expect((await orderOf(id)).clientId).not.toBe(client.clientId);
  });

  test("does not hand its quotes to whoever registered its address unconfirmed", async () => {
    await freshDatabase();
    const holder = await makeClient({ email: "visitor@example.com", emailVerifiedAt: null });
    const id = await sentQuote({ lead: await makeLead() }, [fee(100)]);
    expect((await quotesOfClient(asPerson(holder), 1)).rows).toEqual([]);
    await accept(id);
    expect((await orderOf(id)).clientId).toBe(holder.id);
    expect([await db.password.count(), await invitations()]).toEqual([0, 1]);
  });

  test("takes its quotes along when it is deleted, merged or erased", async () => {
    const mailbox = await freshOutbox();
    const gone = await makeLead();
    const token = await quoteToken(await sentQuote({ lead: gone }, [fee(100)]));
    await expect(clientHeading(actor, LEADS_CLIENT)).rejects.toThrow("not found");
    await expect(mergeInto(LEADS_CLIENT, (await makeClient()).id)).rejects.toThrow();
    await deleteLead({ actor, id: gone });
    expect([await answer(token), await db.order.count()]).toEqual([undefined, 0]);
    await deliverDueMail();
    expect(mailbox.received.filter(({ subject }) => subject?.startsWith("Quote"))).toEqual([]);

    const id = await accept(await sentQuote({ lead: await makeLead() }, [fee(100)]));
    await issue(await draftBillOf(id));
    const survivor = await makeClient();
    await mergeInto((await orderOf(id)).clientId, survivor.id);
    expect(await clientOverview(actor, survivor.id)).toMatchObject({
      inquiries: [{}],
      quotes: [{ id }],
    });

    await makeAdmin();
    const person = await db.user.findUniqueOrThrow({ where: { email: "visitor@example.com" } });
    await deleteUser({ actor, userId: person.id });
    expect(await db.lead.count()).toBe(0);
    await deleteUser({ actor, userId: survivor.id });
    expect(await db.quote.count()).toBe(0);
    expect(await checkIntegrity()).toEqual([]);
  });
});
