import { json, redirect } from "@remix-run/node";
import type { ReactNode } from "react";
import { z } from "zod";
import { resendVerification } from "~/domain/accounts/register.server";
import { isMailConfigured } from "~/platform/smtp.server";
import { VerifyNotice } from "~/ui/account/verify-notice";
import { CenteredCard } from "~/ui/shell/centered-card";
import { mailUnavailableToast } from "~/web/pages/auth.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { limitRate } from "~/web/request/rate-limit.server";
import { redirectWithSuccess, redirectWithToast } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Confirm Email Address");

export const loader = guard("user", ({ user }) =>
  user.isVerified ? redirect("/consultant") : json(null),
);

export const action = guard("user", (visit) =>
  handleForm(
    visit,
    z.object({}),
    async (_values, { actor }) => {
      await limitRate("accountMail", { address: visit.address, account: visit.user.email });
      await resendVerification(actor);
      if (!isMailConfigured()) return redirectWithToast("/consultant", mailUnavailableToast());
      return redirectWithSuccess("/consultant", `A new link is on its way to ${visit.user.email}.`);
    },
    { countsAs: "accountMail" },
  ),
);

export default function ResendVerification(): ReactNode {
  return (
    <CenteredCard title="Get a New Link">
      <VerifyNotice />
    </CenteredCard>
  );
}
