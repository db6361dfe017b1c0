import { type Account, DAY_SECONDS, newId, nowSeconds, recordEvent } from "./account";
import { ApiError, find, ValidationError } from "./errors";
import type { StandInSession } from "./objects";
import type { SessionCreateParams } from "./params";
import { finishPayment, startPayment } from "./payments";

const MIN_TOTAL = 50;
const MAX_TOTAL = 99_999_999;
const MIN_LIFETIME_SECONDS = 30 * 60;

export function findSession(account: Account, id: string): StandInSession {
  return find(account.sessions, "checkout.session", id);
}

export function createSession(account: Account, params: SessionCreateParams): StandInSession {
  const items = params.line_items.map(({ quantity, price_data }) => ({
    name: price_data.product_data.name,
    quantity,
    amount: quantity * price_data.unit_amount,
  }));
  const total = items.reduce((sum, item) => sum + item.amount, 0);
  const created = nowSeconds(account);
  const expiresAt = params.expires_at ?? created + DAY_SECONDS;
  checkTotal(total);
  checkLifetime(expiresAt - created);
  checkManagedPayments(account, params);

  const id = newId(account.livemode ? "cs_live" : "cs_test");
  const email = params.customer_email ?? null;
  const session: StandInSession = {
    id,
    object: "checkout.session",
    amount_subtotal: total,
    amount_total: total,
    cancel_url: params.cancel_url ?? null,
    client_reference_id: params.client_reference_id ?? null,
    created,
    currency: soleCurrency(params),
    customer_details: email === null ? null : { email, name: null },
    customer_email: email,
    expires_at: expiresAt,
    livemode: account.livemode,
    metadata: params.metadata,
    mode: "payment",
    payment_intent: null,
    payment_status: "unpaid",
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
  });
  return session;
}

/** A card settles at once; a delayed method leaves the Session complete but unpaid. */
export function completeSession(account: Account, id: string, method: "card" | "delayed"): void {
  const session = leaveOpenState(account, id, "complete");
  session.customer_details ??= { email: "buyer@example.com", name: null };
  if (session.amount_total === 0) {
    session.payment_status = "no_payment_required";
  } else {
    startPayment(account, session);
    if (method === "card") finishPayment(account, session, "succeeded");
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

function checkTotal(total: number): void {
  if (total > 0 && total < MIN_TOTAL) {
    throw new ValidationError("The total must be at least $0.50.", { code: "amount_too_small" });
  }
  if (total > MAX_TOTAL) {
    throw new ValidationError("The total must be at most $999,999.99.", {
      code: "amount_too_large",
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
  const [currency, other] = new Set(params.line_items.map((item) => item.price_data.currency));
  if (currency === undefined || other !== undefined) {
    throw new ValidationError("All line items must share one currency.", { param: "line_items" });
  }
  return currency;
}
