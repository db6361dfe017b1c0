import { type Account, DAY_SECONDS, newId, nowSeconds, recordEvent } from "./account";
import { enterCard, named, setUpCard } from "./cards";
import { checkTotal } from "./currencies";
import { ApiError, find, ValidationError } from "./errors";
import type { StandInSession } from "./objects";
import type { SessionCreateParams } from "./params";
import { finishPayment, startPayment } from "./payments";
import type { CardBehaviour } from "./stand-in";

const MIN_LIFETIME_SECONDS = 30 * 60;

export function findSession(account: Account, id: string): StandInSession {
  return find(account.sessions, "checkout.session", id);
}

export function createSession(account: Account, params: SessionCreateParams): StandInSession {
  checkMode(params);
  const isSetup = params.mode === "setup";
  const items = (params.line_items ?? []).map(({ quantity, price_data }) => ({
    name: price_data.product_data.name,
    quantity,
    amount: quantity * price_data.unit_amount,
  }));
  const total = items.reduce((sum, item) => sum + item.amount, 0);
  const created = nowSeconds(account);
  const expiresAt = params.expires_at ?? created + DAY_SECONDS;
  const currency = soleCurrency(params);
  checkTotal(total, currency);
  checkLifetime(expiresAt - created);
  checkManagedPayments(account, params);

  const id = newId(account.livemode ? "cs_live" : "cs_test");
  const customer =
    params.customer === undefined ? null : named(account.customers, "customer", params.customer);
  const email = params.customer_email ?? customer?.email ?? null;
  const session: StandInSession = {
    id,
    object: "checkout.session",
    amount_subtotal: isSetup ? null : total,
    amount_total: isSetup ? null : total,
    cancel_url: params.cancel_url ?? null,
    client_reference_id: params.client_reference_id ?? null,
    created,
    currency,
    custom_text: { submit: params.custom_text?.submit ?? null },
    customer: customer?.id ?? null,
    customer_details: email === null ? null : { email, name: null },
    customer_email: params.customer_email ?? null,
    expires_at: expiresAt,
    livemode: account.livemode,
    metadata: params.metadata,
    mode: params.mode,
    payment_intent: null,
    payment_status: isSetup ? "no_payment_required" : "unpaid",
    setup_intent: null,
    status: "open",
    success_url: params.success_url,
    ui_mode: "hosted_page",
    url: `${account.url}/pay/${id}`,
  };
  account.sessions.set(id, session);
  account.baskets.set(id, {
    items,
    paymentDescription: params.payment_intent_data?.description ?? null,
    paymentMetadata: params.payment_intent_data?.metadata ?? {},
    savesCard: isSetup || params.payment_intent_data?.setup_future_usage !== undefined,
  });
  return session;
}

/** A card settles at once; a delayed method leaves the Session complete but unpaid. */
export function completeSession(
  account: Account,
  id: string,
  method: CardBehaviour | "delayed",
): void {
  const session = leaveOpenState(account, id, "complete");
  session.customer_details ??= { email: "buyer@example.com", name: null };
  const { savesCard } = find(account.baskets, "checkout.session", id);
  const card =
    savesCard && method !== "delayed" ? enterCard(account, session.customer, method) : null;
  if (session.mode === "setup") {
    session.setup_intent = card && setUpCard(account, card).id;
  } else if (session.amount_total === 0) {
    session.payment_status = "no_payment_required";
  } else {
    startPayment(account, session, card?.id ?? null);
    if (method !== "delayed") finishPayment(account, session, "succeeded");
  }
  recordEvent(account, "checkout.session.completed", session);
}

export function expireSession(account: Account, id: string): StandInSession {
  const session = leaveOpenState(account, id, "expired");
  recordEvent(account, "checkout.session.expired", session);
  return session;
}

export function expireOverdueSessions(account: Account): void {
  const now = nowSeconds(account);
  for (const session of account.sessions.values()) {
    if (session.status === "open" && session.expires_at <= now) expireSession(account, session.id);
  }
}

function leaveOpenState(
  account: Account,
  id: string,
  status: "complete" | "expired",
): StandInSession {
  const session = findSession(account, id);
  if (session.status !== "open") {
    throw new ApiError(`This Checkout Session is ${session.status}, and must be open.`);
  }
  session.status = status;
  session.url = null;
  return session;
}

function checkMode(params: SessionCreateParams): void {
  const isSetup = params.mode === "setup";
  const needed = isSetup ? "currency" : "line_items";
  if (!params[needed]) {
    throw new ValidationError(`Missing required param: ${needed}.`, {
      code: "parameter_missing",
      param: needed,
    });
  }
  if (isSetup && (params.line_items || params.payment_intent_data)) {
    throw new ValidationError("A Session in setup mode takes no payment.", { param: "mode" });
  }
  if (params.customer && params.customer_email) {
    throw new ValidationError("Give either customer or customer_email.", {
      param: "customer_email",
    });
  }
}

function checkManagedPayments(account: Account, params: SessionCreateParams): void {
  const { enabled = String(account.hasManagedPayments) } = params.managed_payments ?? {};
  if (enabled === "false") return;
  throw new ValidationError("Managed Payments needs a tax code for each product.", {
    param: "line_items[0][price_data][product_data][tax_code]",
  });
}

function checkLifetime(seconds: number): void {
  if (seconds < MIN_LIFETIME_SECONDS || seconds > DAY_SECONDS) {
    throw new ValidationError("expires_at must be 30 minutes to 24 hours after creation.", {
      param: "expires_at",
    });
  }
}

function soleCurrency(params: SessionCreateParams): string {
  const [currency, other] = new Set(
    params.line_items?.map((item) => item.price_data.currency) ?? [params.currency],
  );
  if (currency === undefined || other !== undefined) {
    throw new ValidationError("All line items must share one currency.", { param: "line_items" });
  }
  return currency;
}
