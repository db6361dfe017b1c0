import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { credentialsSchema } from "~/domain/accounts/schemas";
import { withQuery } from "~/web/shared/urls";
import { Button } from "../kit/button";
import { TextField } from "../kit/field";
import { AccountForm } from "./account-form";
import { EmailField } from "./fields";

export function SignInForm({
  path = "/login",
  redirectTo,
}: {
  path?: string;
  redirectTo?: string;
}): ReactNode {
  return (
    <AccountForm
      schema={credentialsSchema}
      action={withQuery(path, { redirectTo })}
      redirectTo={redirectTo}
      failureTitle="Sign In Failed"
    >
      <EmailField />
      <TextField
        name="password"
        type="password"
        label="Password"
        autoComplete="current-password"
        required
      />
      <Button busyLabel="Signing In...">Sign In</Button>
      <Link
        to={withQuery("/forgot-password", { redirectTo })}
        className="link justify-self-center py-0.5 text-sm"
      >
        Forgot your password?
      </Link>
    </AccountForm>
  );
}
