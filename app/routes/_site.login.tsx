import type { ReactNode } from "react";
import { AccountPanel, useAccountHeading } from "~/ui/account/account-panel";
import { useRedirectTo } from "~/ui/account/use-redirect-to";
import { CenteredCard } from "~/ui/shell/centered-card";
import { handleSignIn, skipIfSignedIn } from "~/web/pages/auth.server";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Sign In");

export const loader = guard("public", (visit) => skipIfSignedIn(visit, "/"));

export const action = guard("public", (visit) => handleSignIn(visit, "/"));

export default function SignInPage(): ReactNode {
  return (
    <CenteredCard {...useAccountHeading("signIn")}>
      <AccountPanel mode="signIn" redirectTo={useRedirectTo()} />
    </CenteredCard>
  );
}
