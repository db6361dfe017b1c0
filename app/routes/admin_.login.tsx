import { json } from "@remix-run/node";
import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { SignInForm } from "~/ui/account/sign-in-form";
import { useRedirectTo } from "~/ui/account/use-redirect-to";
import { useRoot } from "~/ui/hooks/use-root";
import { Notice } from "~/ui/kit/notice";
import { BareShell, CenteredCard } from "~/ui/shell/centered-card";
import { handleSignIn, skipIfSignedIn } from "~/web/pages/auth.server";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Admin Access");

export const loader = guard("open", (visit) =>
  visit.user?.staffRole ? skipIfSignedIn(visit, "/admin") : json(null),
);

export const action = guard("open", (visit) => handleSignIn(visit, "/admin"));

export default function AdminSignIn(): ReactNode {
  const { site, user } = useRoot();
  return (
    <BareShell siteName={site.name}>
      <CenteredCard title="Admin Access" description="Sign in with admin credentials">
        {user && !user.staffRole && (
          <Notice tone="yellow">
            You are signed in as {user.email}, which is not an admin account.{" "}
            <Link to="/consultant" className="underline">
              Open the client portal
            </Link>
          </Notice>
        )}
        <SignInForm key={user?.email} path="/admin/login" redirectTo={useRedirectTo()} />
        <p className="border-t pt-5 text-center text-sm text-muted">
          This page is reachable during maintenance mode.
        </p>
      </CenteredCard>
    </BareShell>
  );
}
