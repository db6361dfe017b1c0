import { redirect } from "@remix-run/node";
import { z } from "zod";
import { DomainError } from "~/domain/basics/errors";
import { lineField } from "~/domain/basics/fields";
import { removeCard } from "~/domain/cards/remove.server";
import { confirmCardSetup, type SetupOutcome, startCardSetup } from "~/domain/cards/setup.server";
import { CLIENT_RETAINERS_PATH } from "~/domain/orders/paths";
import { form, handleForms } from "~/web/request/forms.server";
import { limitRate } from "~/web/request/rate-limit.server";
import { guardResource } from "~/web/request/resource.server";
import { redirectWithToast } from "~/web/request/toast.server";
import type { Toast } from "~/web/shared/messages";

const RETURNS: Record<SetupOutcome, Toast> = {
  saved: { title: "Card Saved", description: "Your retainer invoices are charged to it." },
  unfinished: { title: "No Card Saved", description: "Stripe's page was not completed." },
  "not-kept": {
    title: "Card Not in Use",
    description: "That card has since been replaced or removed.",
  },
};

/** Where Stripe sends a manager back to. */
export const loader = guardResource(
  "user:cards.manage",
  CLIENT_RETAINERS_PATH,
  async ({ actor, url }) => {
    const checkoutSessionId = url.searchParams.get("session_id");
    if (!checkoutSessionId) return redirect(CLIENT_RETAINERS_PATH);
    try {
      return await redirectWithToast(
        CLIENT_RETAINERS_PATH,
        RETURNS[await confirmCardSetup(actor, checkoutSessionId)],
      );
    } catch (error) {
      if (!(error instanceof DomainError) || error.code !== "unavailable") throw error;
      return redirectWithToast(CLIENT_RETAINERS_PATH, {
        title: "Checking Your Card",
        description:
          "Stripe did not answer just now. If you saved a card, it will show here shortly.",
      });
    }
  },
);

export const action = guardResource("user:cards.manage", CLIENT_RETAINERS_PATH, async (visit) => {
  const response = await handleForms(visit, {
    save: form(z.object({}), async () => {
      await limitRate("checkout", { address: visit.address, account: visit.user.id });
      return redirect(await startCardSetup(visit.actor), 303);
    }),
    remove: form(z.object({ cardId: lineField("Card") }), async ({ cardId }) => {
      await removeCard(visit.actor, cardId);
      return redirectWithToast(CLIENT_RETAINERS_PATH, {
        title: "Card Removed",
        description: "Your retainers are now paid by invoice.",
      });
    }),
  });
  if (response.status === 303) return response;

  // This route has no page on which to show a failure.
  const { message, fieldErrors } = await response.json();
  const description = message ?? Object.values(fieldErrors)[0];
  return redirectWithToast(CLIENT_RETAINERS_PATH, { title: "Error", description, tone: "error" });
});
