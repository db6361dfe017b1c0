import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { addressToReset, setPasswordByLink } from "~/domain/accounts/reset-password.server";
import { passwordField } from "~/domain/basics/fields";
import { ExpiredLink } from "~/ui/account/expired-link";
import { NewPasswordField } from "~/ui/account/fields";
import { useRedirectTo } from "~/ui/account/use-redirect-to";
import { useRoot } from "~/ui/hooks/use-root";
import { Button } from "~/ui/kit/button";
import { Form } from "~/ui/kit/form";
import { BareShell, CenteredCard } from "~/ui/shell/centered-card";
import { returnPath } from "~/web/pages/auth.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";
import { tokenParam, withQuery } from "~/web/shared/urls";

export const meta = privateMeta("Set Password");

export const loader = guard("open", async ({ url }) =>
  json({ email: await addressToReset(tokenParam(url)) }),
);

export const action = guard("open", (visit) =>
  handleForm(visit, z.object({ password: passwordField() }), async ({ password }) => {
    const { isStaff } = await setPasswordByLink(tokenParam(visit.url), password);
    const signInPage = isStaff ? "/admin/login" : "/client/login";
    const next = withQuery(signInPage, { redirectTo: returnPath(visit) });
    return redirectWithSuccess(next, "Your password is set. Sign in with it now.");
  }),
);

export default function SetPassword(): ReactNode {
  const { email } = useLoaderData<typeof loader>();
  const redirectTo = useRedirectTo();
  return (
    <BareShell siteName={useRoot().site.name}>
      {email ? (
        <CenteredCard title="Choose a Password" description={`For ${email}`}>
          <Form>
            <NewPasswordField label="New Password" />
            <Button busyLabel="Saving...">Set Password</Button>
          </Form>
        </CenteredCard>
      ) : (
        <ExpiredLink
          renewAt={withQuery("/forgot-password", { redirectTo })}
          signInAt={withQuery("/client/login", { redirectTo })}
        />
      )}
    </BareShell>
  );
}
