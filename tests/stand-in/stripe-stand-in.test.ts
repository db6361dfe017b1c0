import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import Stripe from "stripe";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { startStripeStandIn, type StripeStandIn } from "../../sandbox/stand-ins/stripe/stand-in";

type CreateParams = Stripe.Checkout.SessionCreateParams;

const START = 1_800_000_000;

let standIn: StripeStandIn;
let stripe: Stripe;
let receiver: Server;
let received: string[];
let receiverStatus: number | "hang";

beforeEach(async () => {
  received = [];
  receiverStatus = 200;
  receiver = createServer(async (request, response) => {
    const signature = String(request.headers["stripe-signature"]);
    const body = await text(request);
    received.push(stripe.webhooks.constructEvent(body, signature, standIn.webhookSecret).type);
    if (receiverStatus !== "hang") response.writeHead(receiverStatus).end();
  });
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  const { port } = receiver.address() as AddressInfo;
  standIn = await startStripeStandIn({ webhookUrl: `http://127.0.0.1:${port}/` });
  stripe = client(standIn.secretKey);
  setClock(START);
});

afterEach(async () => {
  await standIn.close();
  // Draining keeps a background delivery from landing in the next test.
  await new Promise((resolve) => receiver.close(resolve));
});

function client(key: string): Stripe {
  const { hostname, port } = new URL(standIn.url);
  return new Stripe(key, { host: hostname, port, protocol: "http", maxNetworkRetries: 0 });
}

function setClock(seconds: number): void {
  standIn.now = () => new Date(seconds * 1000);
}

function priced(unit_amount: number, currency = "usd"): Pick<CreateParams, "line_items"> {
  const product_data = { name: "Audit <b>" };
  return { line_items: [{ quantity: 1, price_data: { currency, unit_amount, product_data } }] };
}

function create(
  overrides: object = {},
  options?: Stripe.RequestOptions,
): Promise<Stripe.Checkout.Session> {
  const params: CreateParams = {
    mode: "payment",
    success_url: "https://shop.example/done?id={CHECKOUT_SESSION_ID}",
    cancel_url: "https://shop.example/cart",
    managed_payments: { enabled: false },
    ...priced(10_000),
    ...overrides,
  };
  return stripe.v1.checkout.sessions.create(params, options);
}

function retrieve(id: string): Promise<Stripe.Checkout.Session> {
  return stripe.v1.checkout.sessions.retrieve(id, { expand: ["payment_intent"] });
}

async function paidIntent(): Promise<string> {
  const { id } = await create();
  await standIn.pay(id);
  received = [];
  return standIn.sessions.get(id)!.payment_intent!;
}

function press(url: string, action: string): Promise<Response> {
  return fetch(url, { method: "POST", body: new URLSearchParams({ action }), redirect: "manual" });
}

async function read(url: string): Promise<string> {
  return (await fetch(url)).text();
}

describe("checkout", () => {
  it("takes a payment and sends a signed event", async () => {
    const { id } = await create({
      client_reference_id: "order-1",
      customer_email: "ada@example.com",
      metadata: { order: "1", unset: "" },
      payment_intent_data: { metadata: { order: "2" } },
    });
    await standIn.pay(id);

    const session = await retrieve(id);
    expect(session).toMatchObject({
      amount_total: 10_000,
      client_reference_id: "order-1",
      customer_details: { email: "ada@example.com" },
      payment_intent: { status: "succeeded", metadata: { order: "2" } },
      payment_status: "paid",
      url: null,
    });
    expect(session.metadata).toEqual({ order: "1" });
    expect(received).toEqual(["payment_intent.succeeded", "checkout.session.completed"]);
    expect((await stripe.v1.balance.retrieve()).available[0]?.amount).toBe(10_000);
  });

  it("completes a zero total without a PaymentIntent", async () => {
    const { id } = await create(priced(0));
    await standIn.pay(id);
    expect(await retrieve(id)).toMatchObject({ status: "complete", payment_intent: null });
  });

  it.each([
    ["succeeded", "paid", "succeeded"],
    ["failed", "unpaid", "requires_payment_method"],
  ] as const)("follows a delayed payment that %s", async (outcome, payment_status, status) => {
    const { id } = await create();
    await standIn.payLater(id);
    const intentId = standIn.sessions.get(id)!.payment_intent!;
    expect((await stripe.v1.paymentIntents.retrieve(intentId)).status).toBe("processing");

    await standIn.settleDelayed(id, outcome);
    expect(await retrieve(id)).toMatchObject({ payment_status, payment_intent: { status } });
    expect(received.at(-1)).toBe(`checkout.session.async_payment_${outcome}`);
    expect(standIn.events[0]?.data.object).toMatchObject({ payment_status: "unpaid" });
  });

  const manyKeys = Object.fromEntries(Array.from({ length: 51 }, (_, n) => [`k${n}`, "v"]));
  it.each([
    [{ payment_method_types: ["card"] }, "unknown parameter: payment_method_types"],
    [priced(49), "at least $0.50"],
    [priced(100_000_000), "at most $999,999.99"],
    [priced(500, "USD"), "lower-case"],
    [{ expires_at: START + 1799 }, "expires_at"],
    [{ expires_at: START + 86_401 }, "expires_at"],
    [{ metadata: manyKeys }, "50 keys"],
    [{ metadata: { ["k".repeat(41)]: "v" } }, "40 character"],
    [{ metadata: { k: "v".repeat(501) } }, "500 character"],
  ])("rejects invalid parameters (%#)", async (overrides, message) => {
    await expect(create(overrides)).rejects.toThrow(message);
    expect(standIn.sessions.size).toBe(0);
  });

  it("rejects a wrong key and an unknown id", async () => {
    const stranger = client("sk_test_wrong");
    await expect(stranger.v1.balance.retrieve()).rejects.toMatchObject({ statusCode: 401 });
    await expect(retrieve("cs_test_none")).rejects.toMatchObject({ code: "resource_missing" });
  });

  it("expires only an open Session, without waiting for the webhook", async () => {
    receiverStatus = "hang";
    const { id } = await create();
    await stripe.v1.checkout.sessions.expire(id, {}, { timeout: 5000 });
    await expect(stripe.v1.checkout.sessions.expire(id)).rejects.toThrow("must be open");
    await expect.poll(() => received).toEqual(["checkout.session.expired"]);
  });

  it("expires a Session when its time is up", async () => {
    const { id } = await create({ expires_at: START + 1800 });
    setClock(START + 1800);
    await expect(standIn.pay(id)).rejects.toThrow("expired");
    await expect.poll(() => received).toEqual(["checkout.session.expired"]);
  });

  it("filters lists and pages through them newest first", async () => {
    await create();
    setClock(START + 60);
    const older = await create();
    const payment_intent = await paidIntent();
    const newer = await create();

    const { sessions } = stripe.v1.checkout;
    const open = await sessions
      .list({ status: "open", created: { gte: START + 60 }, limit: 1 })
      .autoPagingToArray({ limit: 10 });
    expect(open.map(({ id }) => id)).toEqual([newer.id, older.id]);
    expect((await sessions.list({ payment_intent })).data).toMatchObject([{ payment_intent }]);
  });
});

describe("idempotency", () => {
  const options = { idempotencyKey: "order-1" };

  it("replays the first reply for a day, for the same parameters only", async () => {
    const { id } = await create({}, options);
    await standIn.pay(id);
    expect(await create({}, options)).toMatchObject({ id, status: "open" });
    await expect(create(priced(500), options)).rejects.toMatchObject({
      type: "StripeIdempotencyError",
    });
    setClock(START + 86_401);
    expect((await create({}, options)).id).not.toBe(id);
  });

  it("does not store a validation failure", async () => {
    await expect(create(priced(1), options)).rejects.toThrow("at least");
    expect((await create({}, options)).status).toBe("open");
  });
});

describe("saved cards", () => {
  const setup = { mode: "setup", currency: "usd", line_items: undefined };

  async function savedCard(behaviour: string) {
    const { id: customer } = await stripe.v1.customers.create({ email: "ada@example.com" });
    const { id, url } = await create({ ...setup, customer });
    await press(url!, behaviour);
    const expand = ["setup_intent.payment_method"];
    const session = await stripe.v1.checkout.sessions.retrieve(id, { expand });
    const card = (session.setup_intent as Stripe.SetupIntent)
      .payment_method as Stripe.PaymentMethod;
    received = [];
    const charge = (idempotencyKey?: string) =>
      stripe.v1.paymentIntents.create(
        {
          amount: 5000,
          currency: "usd",
          customer,
          payment_method: card.id,
          off_session: true,
          confirm: true,
        },
        { idempotencyKey },
      );
    return { customer, session, card, charge };
  }

  it("saves a card without a payment, charges it once for a key, and refunds that", async () => {
    const { customer, session, card, charge } = await savedCard("works");
    expect(session).toMatchObject({
      payment_status: "no_payment_required",
      payment_intent: null,
      amount_total: null,
    });
    expect(card).toMatchObject({ customer, card: { last4: "4242" } });

    const { id } = await charge("key");
    expect(await charge("key")).toMatchObject({ id, status: "succeeded", amount_received: 5000 });
    await expect.poll(() => received).toEqual(["payment_intent.succeeded"]);
    await paidIntent();
    expect((await stripe.v1.paymentIntents.list({ customer })).data).toMatchObject([{ id }]);
    await expect(stripe.v1.paymentIntents.cancel(id)).rejects.toMatchObject({
      code: "payment_intent_unexpected_state",
    });
    expect((await stripe.v1.refunds.create({ payment_intent: id })).amount).toBe(5000);
  });

  it.each([
    ["declines", "card_declined", "insufficient_funds"],
    ["needs-authentication", "authentication_required", "authentication_required"],
  ])("answers 402 for a card that %s", async (behaviour, code, decline_code) => {
    const error = await (await savedCard(behaviour)).charge().catch((thrown) => thrown);
    expect(error).toMatchObject({
      ...{ type: "StripeCardError", statusCode: 402, code, decline_code },
      payment_intent: { status: "requires_payment_method", last_payment_error: { decline_code } },
    });
    await expect.poll(() => received).toEqual(["payment_intent.payment_failed"]);
    expect((await stripe.v1.paymentIntents.cancel(error.payment_intent.id)).status).toBe(
      "canceled",
    );
    expect((await stripe.v1.balance.retrieve()).available[0]?.amount).toBe(0);
  });

  it("saves the card of a payment, and offers the kinds of card beside the merchant's text", async () => {
    const { id: customer } = await stripe.v1.customers.create();
    const { id, url } = await create({
      customer,
      payment_intent_data: { setup_future_usage: "off_session" },
      custom_text: { submit: { message: "I agree <b>" } },
    });
    expect(await read(url!)).toMatch(
      /I agree &#60;b&#62;[^]*Pay with a card that is declined later/,
    );
    await press(url!, "declines");
    const intent = (await retrieve(id)).payment_intent as Stripe.PaymentIntent;
    expect(intent.status).toBe("succeeded");
    expect(await stripe.v1.paymentMethods.retrieve(String(intent.payment_method))).toMatchObject({
      customer,
    });
  });

  it("refuses a detached card, an unknown customer and a setup without a currency", async () => {
    const { card, charge } = await savedCard("works");
    expect((await stripe.v1.paymentMethods.detach(card.id)).customer).toBeNull();
    await expect(stripe.v1.paymentMethods.detach(card.id)).rejects.toMatchObject({
      statusCode: 400,
    });
    await expect(charge()).rejects.toThrow("not attached");
    await expect(create({ ...setup, customer: "cus_other" })).rejects.toMatchObject({
      code: "resource_missing",
    });
    await expect(create({ ...setup, currency: undefined })).rejects.toThrow("currency");
  });
});

describe("refunds and disputes", () => {
  it("refunds in parts up to the total", async () => {
    const payment_intent = await paidIntent();
    await standIn.refundInDashboard(payment_intent, 4000);
    expect(received).toEqual(["refund.created", "charge.refunded"]);

    const { refunds } = stripe.v1;
    await expect(refunds.create({ payment_intent, amount: 6001 })).rejects.toThrow("unrefunded");
    expect((await refunds.create({ payment_intent })).amount).toBe(6000);
    await expect(refunds.create({ payment_intent })).rejects.toThrow("already been refunded");
    expect((await refunds.list({ payment_intent })).data).toHaveLength(2);
  });

  it("frees the amount of a failed refund", async () => {
    const payment_intent = await paidIntent();
    standIn.nextRefundStatus = "pending";
    const id = await standIn.refundInDashboard(payment_intent);
    expect((await stripe.v1.refunds.retrieve(id)).status).toBe("pending");

    await standIn.setRefundStatus(id, "failed");
    expect(received.slice(-2)).toEqual(["refund.updated", "refund.failed"]);
    const second = await stripe.v1.refunds.create({ payment_intent });
    expect(second).toMatchObject({ amount: 10_000, status: "succeeded" });
  });

  it("blocks refunds while a dispute is open and after it is lost", async () => {
    const payment_intent = await paidIntent();
    const id = await standIn.openDispute(payment_intent, { amount: 2500 });
    await expect(stripe.v1.refunds.create({ payment_intent })).rejects.toThrow("charged back");
    await standIn.closeDispute(id, "lost");
    await expect(stripe.v1.refunds.create({ payment_intent })).rejects.toThrow("charged back");
    const { data } = await stripe.v1.disputes.list({ payment_intent });
    expect(data).toMatchObject([{ id, amount: 2500, status: "lost" }]);
  });

  it("reinstates the funds of a won dispute", async () => {
    const payment_intent = await paidIntent();
    const id = await standIn.openDispute(payment_intent);
    await standIn.closeDispute(id, "won");
    expect(received.at(-1)).toBe("charge.dispute.funds_reinstated");
    expect((await stripe.v1.disputes.retrieve(id)).status).toBe("won");
    expect((await stripe.v1.refunds.create({ payment_intent })).amount).toBe(10_000);
  });
});

describe("webhooks", () => {
  it("holds events without a URL and delivers them on request", async () => {
    const { webhookUrl } = standIn;
    standIn.webhookUrl = null;
    await standIn.expire((await create()).id);
    expect(received).toEqual([]);

    standIn.webhookUrl = webhookUrl;
    expect(await standIn.deliver(standIn.events[0]!)).toBe(200);
    receiver.close();
    expect(await standIn.deliver(standIn.events[0]!)).toBe(0);
  });

  it("retries a refused delivery", async () => {
    receiverStatus = 500;
    await standIn.pay((await create()).id);
    receiverStatus = 200;
    await expect.poll(() => received, { timeout: 10_000 }).toHaveLength(2);
  });
});

describe("faults", () => {
  it.each([500, 429] as const)("answers %i as often as asked, on one path", async (mode) => {
    standIn.fail({ mode, times: 1, path: "/v1/checkout" });
    await stripe.v1.balance.retrieve();
    await expect(create()).rejects.toMatchObject({ statusCode: mode });
    await create();
    expect(standIn.sessions.size).toBe(1);
  });

  it("hangs until cleared", async () => {
    standIn.fail({ mode: "hang" });
    await expect(create({}, { timeout: 200 })).rejects.toThrow("timeout");
    standIn.fail(null);
    expect((await create()).status).toBe("open");
  });

  it("does the work once when a reply is lost and the SDK retries", async () => {
    standIn.fail({ mode: "lose-reply", times: 1 });
    const { id } = await create();
    expect(standIn.requests).toHaveLength(2);
    expect([...standIn.sessions.keys()]).toEqual([id]);
  });
});

describe("hosted pages", () => {
  it("shows the escaped product and the amount", async () => {
    const html = await read((await create()).url!);
    expect(html).toContain("Audit &#60;b&#62;");
    expect(html).toContain("$100.00");
    expect(html).toContain("No real money moves");
    expect(html).toContain('<a href="https://shop.example/cart">Cancel</a>');
  });

  it("stays open after a decline and redirects once paid", async () => {
    const { id, url } = await create();
    expect(await (await press(url!, "decline")).text()).toContain("card was declined");
    expect((await retrieve(id)).status).toBe("open");

    const response = await press(url!, "pay");
    expect(response.status).toBe(303);
    expect(response.headers.get("location")).toBe(`https://shop.example/done?id=${id}`);
    expect(received).toEqual(["payment_intent.succeeded", "checkout.session.completed"]);
  });

  it("settles a delayed payment from the root page", async () => {
    const { id, url } = await create();
    await press(url!, "pay-later");
    expect(await read(standIn.url)).toContain(`action="/delayed/${id}"`);

    await press(`${standIn.url}/delayed/${id}`, "succeeded");
    expect((await retrieve(id)).payment_status).toBe("paid");
    expect(await read(standIn.url)).toContain("No payments are waiting");
  });
});

it("refuses a Session that leaves Managed Payments on, as on a new account", async () => {
  await expect(create({ managed_payments: undefined })).rejects.toMatchObject({
    statusCode: 400,
    message: expect.stringContaining("tax code"),
  });
});
