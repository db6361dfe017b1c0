import type { ReactNode } from "react";
import { ContactLink } from "~/ui/account/contact-link";
import { SignInForm } from "~/ui/account/sign-in-form";
import { useRedirectTo } from "~/ui/account/use-redirect-to";
import { useRoot } from "~/ui/hooks/use-root";
import { BareShell, CenteredCard } from "~/ui/shell/centered-card";
import { handleSignIn, skipIfSignedIn } from "~/web/pages/auth.server";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Client Portal");

export const loader = guard("public", (visit) =>
  skipIfSignedIn(visit, visit.user?.staffRole ? "/admin" : "/client"),
);

export const action = guard("public", (visit) => handleSignIn(visit, "/client"));

export default function ClientSignIn(): ReactNode {
  return (
    <BareShell siteName={useRoot().site.name}>
      <CenteredCard title="Client Portal" description={useRoot().frame.account.portal}>
        <SignInForm path="/client/login" redirectTo={useRedirectTo()} />
        <p className="border-t pt-5 text-center text-sm text-muted">
          Need an account? <ContactLink /> to get started.
        </p>
      </CenteredCard>
    </BareShell>
  );
}
