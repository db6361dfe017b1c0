import type { ReactNode } from "react";
import { AccountPanel, useAccountHeading } from "~/ui/account/account-panel";
import { useRedirectTo } from "~/ui/account/use-redirect-to";
import { CenteredCard } from "~/ui/shell/centered-card";
import { handleSignUp, skipIfSignedIn } from "~/web/pages/auth.server";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Create Account");

export const loader = guard("public", (visit) => skipIfSignedIn(visit, "/"));

export const action = guard("public", handleSignUp);

export default function SignUpPage(): ReactNode {
  return (
    <CenteredCard {...useAccountHeading("signUp")}>
      <AccountPanel mode="signUp" redirectTo={useRedirectTo()} />
    </CenteredCard>
  );
}
