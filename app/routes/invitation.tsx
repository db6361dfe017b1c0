import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { acceptInvitation } from "~/domain/accounts/accept-invitation.server";
import { DEAD_INVITATION, invitationOffer } from "~/domain/accounts/invitation-offer.server";
import { optional, passwordField } from "~/domain/basics/fields";
import { InvitationCard } from "~/ui/account/invitation-card";
import { useRoot } from "~/ui/hooks/use-root";
import { ButtonLink } from "~/ui/kit/button";
import { BareShell, CenteredCard } from "~/ui/shell/centered-card";
import { signIn, signOut } from "~/web/pages/auth.server";
import { form, handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { limitGuesses } from "~/web/request/rate-limit.server";
import { redirectWithToast } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";
import { pathOf, tokenParam } from "~/web/shared/urls";

export const meta = privateMeta("Invitation");

export const loader = guard("open", async ({ actor, url }) => {
  const offer = await invitationOffer(actor, tokenParam(url));
  return json({ offer, problem: offer ? null : DEAD_INVITATION });
});

export const action = guard("open", (visit) => {
  const token = tokenParam(visit.url);
  return handleForms(visit, {
    accept: form(
      z.object({ password: optional(passwordField()) }),
      async (values, { actor }) => {
        const password = values.password ?? "";
        // Guesses count against the address, since a new link is easily had.
        const account = (await invitationOffer(actor, token))?.email ?? token;
        const { email, isForStaff, signsIn } = await limitGuesses(
          "passwordCheck",
          { address: visit.address, account },
          () => acceptInvitation({ actor, token, password }),
        );
        const fallback = isForStaff ? "/admin" : "/consultant";
        const toast = { title: "Welcome", description: "You have accepted the invitation." };
        return signsIn
          ? signIn(visit, { email, password }, { fallback, toast })
          : redirectWithToast(fallback, toast);
      },
      { countsAs: "passwordCheck" },
    ),
    "sign-out": form(z.object({}), () => signOut(visit, pathOf(visit.url))),
  });
});

export default function Invitation(): ReactNode {
  const { offer, problem } = useLoaderData<typeof loader>();
  const { site, user } = useRoot();
  return (
    <BareShell siteName={site.name}>
      {offer ? (
        <InvitationCard offer={offer} />
      ) : (
        <CenteredCard title="Invitation Not Valid" description={problem}>
          <ButtonLink to="/client/login">{user ? "Continue" : "Sign In"}</ButtonLink>
        </CenteredCard>
      )}
    </BareShell>
  );
}
