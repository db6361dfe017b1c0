import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { verificationBy, verifyEmail } from "~/domain/accounts/register.server";
import { ExpiredLink } from "~/ui/account/expired-link";
import { useRoot } from "~/ui/hooks/use-root";
import { Button, ButtonLink } from "~/ui/kit/button";
import { Form } from "~/ui/kit/form";
import { CenteredCard } from "~/ui/shell/centered-card";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";
import { tokenParam } from "~/web/shared/urls";

export const meta = privateMeta("Confirm Email Address");

export const loader = guard("public", async ({ url }) =>
  json(await verificationBy(tokenParam(url))),
);

export const action = guard("public", (visit) =>
  handleForm(visit, z.object({}), async () => {
    await verifyEmail(tokenParam(visit.url));
    return redirectWithSuccess(
      visit.user ? "/consultant" : "/client/login",
      "Your email address is confirmed.",
    );
  }),
);

export default function VerifyEmail(): ReactNode {
  const link = useLoaderData<typeof loader>();
  const { user } = useRoot();
  if (link.state === "confirmed" || (link.state === "expired" && user?.isVerified)) {
    return (
      <CenteredCard title="Email Confirmed" description="Your email address is already confirmed.">
        <ButtonLink to="/client/login">{user ? "Continue" : "Sign In"}</ButtonLink>
      </CenteredCard>
    );
  }
  if (link.state !== "open") return <ExpiredLink renewAt="/resend-verification" />;
  return (
    <CenteredCard
      title="Confirm Your Email"
      description={`Confirm that you created the account for ${link.email}.`}
    >
      <Form>
        <Button busyLabel="Confirming...">Confirm Email Address</Button>
      </Form>
    </CenteredCard>
  );
}
