import { json } from "@remix-run/node";
import { Link, useSearchParams } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { requestPasswordReset } from "~/domain/accounts/reset-password.server";
import { emailField } from "~/domain/basics/fields";
import { isMailConfigured } from "~/platform/smtp.server";
import { EmailField } from "~/ui/account/fields";
import { MailUnavailable } from "~/ui/account/mail-unavailable";
import { useRedirectTo } from "~/ui/account/use-redirect-to";
import { useRoot } from "~/ui/hooks/use-root";
import { Button } from "~/ui/kit/button";
import { Form } from "~/ui/kit/form";
import { Notice } from "~/ui/kit/notice";
import { BareShell, CenteredCard } from "~/ui/shell/centered-card";
import { mailUnavailableToast, returnPath } from "~/web/pages/auth.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { limitRate } from "~/web/request/rate-limit.server";
import { redirectWithToast } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";
import { withQuery } from "~/web/shared/urls";

export const meta = privateMeta("Forgot Password");

export const loader = guard("open", () => json(null));

export const action = guard("open", (visit) =>
  handleForm(
    visit,
    z.object({ email: emailField }),
    async ({ email }, { actor }) => {
      await limitRate("accountMail", { address: visit.address, account: email });
      const redirectTo = returnPath(visit);
      await requestPasswordReset(actor, email, redirectTo);
      const page = withQuery("/forgot-password?sent", { redirectTo });
      return redirectWithToast(
        page,
        isMailConfigured() ? { title: "Check Your Email" } : mailUnavailableToast(),
      );
    },
    { countsAs: "accountMail" },
  ),
);

export default function ForgotPassword(): ReactNode {
  const { site, canSendMail } = useRoot();
  const [searchParams] = useSearchParams();
  const redirectTo = useRedirectTo();
  return (
    <BareShell siteName={site.name}>
      <CenteredCard
        title="Forgot Password"
        description={canSendMail ? "We will email you a link to choose a new one." : undefined}
      >
        {!canSendMail && <MailUnavailable>for a link to choose a new password</MailUnavailable>}
        {canSendMail && searchParams.has("sent") && (
          <Notice tone="green">
            If that address has an account, a link is on its way. It works for an hour.
          </Notice>
        )}
        <Form>
          <EmailField />
          <Button busyLabel="Sending...">{canSendMail ? "Send" : "Request"} Reset Link</Button>
        </Form>
        <Link to={withQuery("/login", { redirectTo })} className="link justify-self-center text-sm">
          Back to sign in
        </Link>
      </CenteredCard>
    </BareShell>
  );
}
