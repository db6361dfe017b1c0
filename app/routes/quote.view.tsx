import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import {
  acceptByLink,
  DEAD_QUOTE_LINK,
  declineByLink,
  linkedQuote,
} from "~/domain/quotes/by-link.server";
import { acceptanceSchema, declineSchema } from "~/domain/quotes/schemas.server";
import { useRoot } from "~/ui/hooks/use-root";
import { DeadLink } from "~/ui/invoices/linked-document";
import { LinkedQuotePage } from "~/ui/quotes/linked-quote";
import { BareShell } from "~/ui/shell/centered-card";
import { countedToken } from "~/web/pages/invoice-link.server";
import { form, handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";
import { pathOf } from "~/web/shared/urls";

export const meta = privateMeta("Quote");

export const loader = guard("public", async (visit) => {
  const linked = await linkedQuote(await countedToken(visit));
  return json({ linked, problem: linked ? null : DEAD_QUOTE_LINK }, { status: linked ? 200 : 404 });
});

export const action = guard("public", (visit) =>
  handleForms(visit, {
    accept: form(acceptanceSchema, async ({ name }, { actor }) => {
      await acceptByLink({ actor, token: await countedToken(visit), name });
      return redirectWithSuccess(pathOf(visit.url), "Thank you. The quote is accepted.");
    }),
    decline: form(declineSchema, async ({ reason }, { actor }) => {
      await declineByLink({ actor, token: await countedToken(visit), reason });
      return redirectWithSuccess(pathOf(visit.url), "Thank you for letting us know.");
    }),
  }),
);

export default function Quote(): ReactNode {
  const { linked, problem } = useLoaderData<typeof loader>();
  return (
    <BareShell siteName={useRoot().site.name}>
      {linked ? <LinkedQuotePage linked={linked} /> : <DeadLink problem={problem} />}
    </BareShell>
  );
}
