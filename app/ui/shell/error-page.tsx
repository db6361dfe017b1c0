import { isRouteErrorResponse, useLocation, useRouteError } from "@remix-run/react";
import type { ComponentType, ReactNode } from "react";
import { isRefusal, type Refusal } from "~/web/messages";
import { pathOf } from "~/web/urls";
import { SignInLink } from "../account/sign-in-link";
import { useOptionalRoot } from "../hooks/use-root";
import { ButtonLink, buttonClass } from "../kit/button";
import { BareShell, CenteredCard } from "./centered-card";

function HomeLink(): ReactNode {
  return (
    <ButtonLink to="/" reloadDocument>
      Return Home
    </ButtonLink>
  );
}

function Maintenance({ site }: Pick<Refusal, "site">): ReactNode {
  return (
    <CenteredCard
      title="Under Maintenance"
      description="We are carrying out scheduled maintenance. Please check back soon."
    >
      <p>
        If it cannot wait, contact the admin at{" "}
        <a href={`mailto:${site.email}`} className="link">
          {site.email}
        </a>{" "}
        or <span className="whitespace-nowrap">{site.phone}</span>.
      </p>
      <noscript>
        <meta httpEquiv="refresh" content="8" />
      </noscript>
    </CenteredCard>
  );
}

function AccessRequired(): ReactNode {
  const location = useLocation();
  return (
    <CenteredCard title="Access Required" description="Please sign in to open the client portal.">
      <SignInLink redirectTo={pathOf(location)} className={buttonClass()}>
        Sign In
      </SignInLink>
    </CenteredCard>
  );
}

function Refused({ reason, site }: Refusal): ReactNode {
  if (reason === "maintenance") return <Maintenance site={site} />;
  if (reason === "sign-in") return <AccessRequired />;
  return (
    <CenteredCard
      title="Access Denied"
      description="You don't have admin privileges to access this area."
    >
      <HomeLink />
    </CenteredCard>
  );
}

/** Names the status or the expected cause. An unexpected error's own text is never shown. */
function Problem({ error }: { error: unknown }): ReactNode {
  const response = isRouteErrorResponse(error) ? error : undefined;
  const status = response?.status ?? 500;
  const cause = isRefusal(response?.data) ? response.data.message : undefined;
  const title = status === 404 ? "Page Not Found" : "Unexpected Application Error!";
  const fallback =
    status >= 500
      ? "Something went wrong on our side. Please try again."
      : "That request cannot be answered.";
  return (
    <CenteredCard title={title} description={`${status} · ${cause ?? fallback}`}>
      <HomeLink />
    </CenteredCard>
  );
}

/** Every error boundary's content. A problem shows inside `shell`; a refusal replaces it. */
export function ErrorPage({
  shell: Shell,
}: {
  shell: ComponentType<{ children: ReactNode }>;
}): ReactNode {
  const error = useRouteError();
  const root = useOptionalRoot();
  const refusal = isRouteErrorResponse(error) && isRefusal(error.data) ? error.data : undefined;
  const isRefused = refusal !== undefined && refusal.reason !== "problem";
  const content = isRefused ? <Refused {...refusal} /> : <Problem error={error} />;
  if (root && !isRefused) return <Shell>{content}</Shell>;
  return <BareShell siteName={(refusal ?? root)?.site.name}>{content}</BareShell>;
}
