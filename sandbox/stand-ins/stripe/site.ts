import { text } from "node:stream/consumers";
import type { Account } from "./account";
import type { Actions } from "./actions";
import type { Handler } from "./api";
import { isCardBehaviour } from "./cards";
import { findSession } from "./checkout";
import { ApiError } from "./errors";
import type { StandInSession } from "./objects";
import { delayedPaymentsPage, messagePage, payPage } from "./pages";

const WEBHOOK_WAIT_MS = 10_000;

type Outcome = { status: number; html: string } | { location: string };

/** Serves the pages a person sees: the pay page and the list of delayed payments. */
export function createSiteHandler(account: Account, actions: Actions): Handler {
  async function checkout(session: StandInSession, action: string | null): Promise<Outcome> {
    if (session.status === "expired") {
      return { status: 410, html: messagePage("Checkout expired", "Start again from the shop.") };
    }
    // The second request of a double click finds the Session complete and must still return.
    if (session.status === "complete") return returnToShop(session);
    if (isCardBehaviour(action)) {
      await waitBriefly(actions.pay(session.id, action));
      return returnToShop(session);
    }
    if (action !== "pay" && action !== "pay-later") {
      return { status: 200, html: payPage(account, session, action === "decline") };
    }
    await waitBriefly(action === "pay" ? actions.pay(session.id) : actions.payLater(session.id));
    return returnToShop(session);
  }

  async function route(path: string, action: string | null): Promise<Outcome> {
    if (path === "/") return { status: 200, html: delayedPaymentsPage(account) };
    const [, section, id = ""] = path.split("/");
    if (section === "pay") return checkout(findSession(account, id), action);
    if (section === "delayed" && (action === "succeeded" || action === "failed")) {
      await waitBriefly(actions.settleDelayed(id, action));
      return { location: "/" };
    }
    throw new ApiError("There is no page at this address.", { status: 404 });
  }

  return async (request, response, url) => {
    const form = new URLSearchParams(await text(request));
    const outcome = await route(url.pathname, form.get("action")).catch(refusalPage);
    response.setHeader("Cache-Control", "no-store");
    if ("location" in outcome) {
      response.writeHead(303, { Location: outcome.location }).end();
    } else {
      response.writeHead(outcome.status, { "Content-Type": "text/html; charset=utf-8" });
      response.end(outcome.html);
    }
  };
}

function returnToShop(session: StandInSession): Outcome {
  const target = session.success_url.replaceAll("{CHECKOUT_SESSION_ID}", session.id);
  return { location: new URL(target).href };
}

function refusalPage(error: unknown): Outcome {
  if (!(error instanceof ApiError)) throw error;
  return { status: error.toReply().status, html: messagePage("Not available", error.message) };
}

/** Checkout holds the redirect for the webhook's reply, but not indefinitely. */
function waitBriefly(delivery: Promise<void>): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, WEBHOOK_WAIT_MS).unref();
    void delivery.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
