import type { ReactNode } from "react";
import { signUpSchema } from "~/domain/accounts/schemas";
import { withQuery } from "~/web/shared/urls";
import { useHydrated } from "../hooks/use-hydrated";
import { useRoot } from "../hooks/use-root";
import { Button } from "../kit/button";
import { HiddenFields } from "../kit/form";
import { Notice } from "../kit/notice";
import { AccountForm } from "./account-form";
import { ContactLink } from "./contact-link";
import { ContactFields, EmailField, NameFields, NewPasswordField } from "./fields";

export function SignUpForm({ redirectTo }: { redirectTo?: string }): ReactNode {
  const timeZone = useHydrated() ? Intl.DateTimeFormat().resolvedOptions().timeZone : null;
  if (!useRoot().registrationsOpen) {
    return (
      <Notice title="New accounts are not being accepted">
        <ContactLink className="underline" /> to get started.
      </Notice>
    );
  }
  return (
    <AccountForm
      schema={signUpSchema}
      action={withQuery("/signup", { redirectTo })}
      redirectTo={redirectTo}
      failureTitle="Sign Up Failed"
    >
      <HiddenFields values={{ timeZone }} />
      <NameFields />
      <EmailField />
      <NewPasswordField />
      <ContactFields />
      <Button busyLabel="Creating Account...">Create Account</Button>
    </AccountForm>
  );
}
