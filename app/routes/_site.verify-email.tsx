import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { addressToVerify, verifyEmail } from "~/domain/accounts/register.server";
import { ExpiredLink } from "~/ui/account/expired-link";
import { Button } from "~/ui/kit/button";
import { Form } from "~/ui/kit/form";
import { CenteredCard } from "~/ui/shell/centered-card";
import { handleForm } from "~/web/forms.server";
import { guard } from "~/web/gate.server";
import { privateMeta } from "~/web/meta";
import { redirectWithSuccess } from "~/web/toast.server";
import { tokenParam } from "~/web/urls";

export const meta = privateMeta("Confirm Email Address");

export const loader = guard("public", async ({ url }) =>
  json({ email: await addressToVerify(tokenParam(url)) }),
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
  const { email } = useLoaderData<typeof loader>();
  if (!email) return <ExpiredLink renewAt="/resend-verification" />;
  return (
    <CenteredCard
      title="Confirm Your Email"
      description={`Confirm that you created the account for ${email}.`}
    >
      <Form>
        <Button busyLabel="Confirming...">Confirm Email Address</Button>
      </Form>
    </CenteredCard>
  );
}
