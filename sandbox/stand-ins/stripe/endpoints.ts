import type { z } from "zod";
import type { Account } from "./account";
import { balanceOf } from "./balance";
import { createCustomer, customerCreateParams, detachCard, findCard } from "./cards";
import { createSession, expireSession, findSession } from "./checkout";
import { ApiError, find, type Reply, ValidationError } from "./errors";
import {
  chargeListParams,
  listBalanceTransactions,
  listCharges,
  transactionListParams,
} from "./fee-lists";
import type { Form } from "./form";
import { listPage } from "./lists";
import type { StandInSession } from "./objects";
import {
  cancelIntent,
  chargeSavedCard,
  intentCreateParams,
  intentListParams,
  listIntents,
} from "./off-session";
import {
  listParams,
  noParams,
  parseParams,
  refundCreateParams,
  sessionCreateParams,
  sessionListParams,
  sessionRetrieveParams,
} from "./params";
import { createRefund } from "./refunds";

interface Endpoint {
  pattern: RegExp;
  run(account: Account, form: Form, id: string): object;
}

function endpoint<T extends z.ZodTypeAny>(
  route: string,
  schema: T,
  run: (account: Account, params: z.output<T>, id: string) => object,
): Endpoint {
  return {
    pattern: new RegExp(`^${route.replace(":id", "([^/]+)")}$`),
    run: (account, form, id) => run(account, parseParams(schema, form), id),
  };
}

/** The schemas allow one expansion for each mode, so any `expand` means the Session's intent. */
function present(account: Account, session: StandInSession, expand?: string[]): object {
  if (!expand) return session;
  const setup = account.setupIntents.get(session.setup_intent ?? "");
  return {
    ...session,
    payment_intent: account.paymentIntents.get(session.payment_intent ?? "") ?? null,
    setup_intent: setup
      ? { ...setup, payment_method: findCard(account, setup.payment_method) }
      : null,
  };
}

const ENDPOINTS: Endpoint[] = [
  endpoint("POST /v1/checkout/sessions", sessionCreateParams, createSession),
  endpoint("GET /v1/checkout/sessions", sessionListParams, (account, params) => {
    const page = listPage(
      account.sessions,
      params,
      (session) => params.status === undefined || session.status === params.status,
    );
    return { ...page, data: page.data.map((session) => present(account, session, params.expand)) };
  }),
  endpoint("GET /v1/checkout/sessions/:id", sessionRetrieveParams, (account, params, id) =>
    present(account, findSession(account, id), params.expand),
  ),
  endpoint("POST /v1/checkout/sessions/:id/expire", sessionRetrieveParams, (account, _, id) =>
    expireSession(account, id),
  ),
  endpoint("POST /v1/customers", customerCreateParams, createCustomer),
  endpoint("GET /v1/customers/:id", noParams, (account, _, id) =>
    find(account.customers, "customer", id),
  ),
  endpoint("GET /v1/payment_methods/:id", noParams, (account, _, id) => findCard(account, id)),
  endpoint("POST /v1/payment_methods/:id/detach", noParams, (account, _, id) =>
    detachCard(account, id),
  ),
  endpoint("POST /v1/payment_intents", intentCreateParams, chargeSavedCard),
  endpoint("GET /v1/payment_intents", intentListParams, listIntents),
  endpoint("POST /v1/payment_intents/:id/cancel", noParams, (account, _, id) =>
    cancelIntent(account, id),
  ),
  endpoint("GET /v1/payment_intents/:id", noParams, (account, _, id) =>
    find(account.paymentIntents, "payment_intent", id),
  ),
  endpoint("POST /v1/refunds", refundCreateParams, createRefund),
  endpoint("GET /v1/refunds", listParams, (account, params) => listPage(account.refunds, params)),
  endpoint("GET /v1/refunds/:id", noParams, (account, _, id) =>
    find(account.refunds, "refund", id),
  ),
  endpoint("GET /v1/disputes", listParams, (account, params) => listPage(account.disputes, params)),
  endpoint("GET /v1/disputes/:id", noParams, (account, _, id) =>
    find(account.disputes, "dispute", id),
  ),
  endpoint("GET /v1/balance", noParams, balanceOf),
  endpoint("GET /v1/balance_transactions", transactionListParams, listBalanceTransactions),
  endpoint("GET /v1/charges", chargeListParams, listCharges),
];

/** Returns the outcome of the work, refusals included. Throws if the work never began. */
export function callEndpoint(account: Account, route: string, form: Form): Reply {
  for (const { pattern, run } of ENDPOINTS) {
    const match = pattern.exec(route);
    if (!match) continue;
    try {
      return { status: 200, json: JSON.stringify(run(account, form, match[1] ?? "")) };
    } catch (error) {
      if (error instanceof ApiError && !(error instanceof ValidationError)) return error.toReply();
      throw error;
    }
  }
  throw new ValidationError(`Unrecognized request URL (${route}).`, { status: 404 });
}
