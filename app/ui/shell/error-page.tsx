import { isRouteErrorResponse, useLocation, useRouteError } from "@remix-run/react";
import type { ComponentType, ReactNode } from "react";
import { isRefusal, type Refusal } from "~/web/shared/messages";
import { isAdminPath, signInPath } from "~/web/shared/sign-in-path";
import { pathOf } from "~/web/shared/urls";
import { SignInLink } from "../account/sign-in-link";
import { useOptionalRoot } from "../hooks/use-root";
import { buttonClass, ButtonLink } from "../kit/button";
import { BareShell, CenteredCard } from "./centered-card";
import { UnsentForm } from "./unsent-form";

/** Home is the public site, so staff who were in the panel get a way back into it too. */
function WaysOut(): ReactNode {
  const { pathname } = useLocation();
  const isInPanel = Boolean(useOptionalRoot()?.user?.staffRole) && isAdminPath(pathname);
  return (
    <>
      {isInPanel && (
        <ButtonLink to="/admin" reloadDocument>
          Open the Overview
        </ButtonLink>
      )}
      <ButtonLink to="/" variant={isInPanel ? "secondary" : "primary"} reloadDocument>
        Return Home
      </ButtonLink>
    </>
  );
}

function Maintenance({ site, unsent }: Refusal): ReactNode {
  const here = pathOf(useLocation());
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
      {isAdminPath(here) && (
        <a
          href={signInPath(here)}
          target={unsent && "_blank"}
          className={buttonClass({ variant: "secondary" })}
        >
          Admin Sign In
        </a>
      )}
      {unsent ? (
        <UnsentForm unsent={unsent}>Send it again once the site is back.</UnsentForm>
      ) : (
        <noscript>
          <meta httpEquiv="refresh" content="8" />
        </noscript>
      )}
    </CenteredCard>
  );
}

function SignInEnded({ unsent }: Required<Pick<Refusal, "unsent">>): ReactNode {
  const { pathname } = useLocation();
  return (
    <CenteredCard title="Access Required" description="Your sign-in has ended.">
      <UnsentForm unsent={unsent}>
        <a href={signInPath(pathname)} target="_blank" rel="noreferrer" className="link">
          Sign in in a new tab
        </a>
        , then send it again from here.
      </UnsentForm>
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

function Refused(refusal: Refusal): ReactNode {
  const { reason, unsent } = refusal;
  if (reason === "maintenance") return <Maintenance {...refusal} />;
  if (reason === "sign-in") return unsent ? <SignInEnded unsent={unsent} /> : <AccessRequired />;
  return (
    <CenteredCard
      title="Access Denied"
      description="You don't have admin privileges to access this area."
    >
      <WaysOut />
    </CenteredCard>
  );
}

const TITLES: Record<number, string> = { 403: "Access Denied", 404: "Page Not Found" };

/** Names the status or the expected cause. An unexpected error's own text is never shown. */
function Problem({ error }: { error: unknown }): ReactNode {
  const response = isRouteErrorResponse(error) ? error : undefined;
  const status = response?.status ?? 500;
  const cause = isRefusal(response?.data) ? response.data.message : undefined;
  const title = TITLES[status] ?? "Unexpected Application Error!";
  const fallback =
    status >= 500
      ? "Something went wrong on our side. Please try again."
      : "That request cannot be answered.";
  return (
    <CenteredCard title={title} description={`${status} · ${cause ?? fallback}`}>
      <WaysOut />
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
