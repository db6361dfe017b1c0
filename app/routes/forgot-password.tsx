import { json } from "@remix-run/node";
import { Link, useSearchParams } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { requestPasswordReset } from "~/domain/accounts/reset-password.server";
import { emailField } from "~/domain/fields";
import { EmailField } from "~/ui/account/fields";
import { useRoot } from "~/ui/hooks/use-root";
import { Button } from "~/ui/kit/button";
import { Form } from "~/ui/kit/form";
import { Notice } from "~/ui/kit/notice";
import { BareShell, CenteredCard } from "~/ui/shell/centered-card";
import { handleForm } from "~/web/forms.server";
import { guard } from "~/web/gate.server";
import { privateMeta } from "~/web/meta";
import { limitRate } from "~/web/rate-limit.server";
import { redirectWithToast } from "~/web/toast.server";

export const meta = privateMeta("Forgot Password");

export const loader = guard("open", () => json(null));

export const action = guard("open", (visit) =>
  handleForm(visit, z.object({ email: emailField }), async ({ email }, { actor }) => {
    await limitRate("accountMail", { address: visit.address, account: email });
    await requestPasswordReset(actor, email);
    return redirectWithToast("/forgot-password?sent", { title: "Check Your Email" });
  }),
);

export default function ForgotPassword(): ReactNode {
  const [searchParams] = useSearchParams();
  return (
    <BareShell siteName={useRoot().site.name}>
      <CenteredCard
        title="Forgot Password"
        description="We will email you a link to choose a new one."
      >
        {searchParams.has("sent") && (
          <Notice tone="green">
            If that address has an account, a link is on its way. It works for an hour.
          </Notice>
        )}
        <Form>
          <EmailField />
          <Button busyLabel="Sending...">Send Reset Link</Button>
        </Form>
        <Link to="/login" className="link justify-self-center text-sm">
          Back to sign in
        </Link>
      </CenteredCard>
    </BareShell>
  );
}
