import { useLocation } from "@remix-run/react";
import type { ReactNode } from "react";
import { ROLE_NAMES, ROLE_SUMMARIES } from "~/domain/access/role-names";
import type { InvitationOffer } from "~/domain/accounts/invitation-offer.server";
import { pathOf, withQuery } from "~/web/shared/urls";
import { useRoot } from "../hooks/use-root";
import { Button, ButtonLink } from "../kit/button";
import { Form } from "../kit/form";
import { Notice } from "../kit/notice";
import { CenteredCard } from "../shell/centered-card";
import { CurrentPasswordField, NewPasswordField } from "./fields";

function AcceptForm({ step, hasAccount, isForStaff }: InvitationOffer): ReactNode {
  const redirectTo = pathOf(useLocation());
  return (
    <Form>
      {hasAccount && (
        <Notice>
          This address already has an account.{" "}
          {step === "new-password" && "The password that you choose replaces any that it had. "}
          {isForStaff
            ? "It gains the staff role."
            : "It moves into this team, whose managers will see your sessions and tickets, and can close it."}
        </Notice>
      )}
      {step === "new-password" && <NewPasswordField label="Choose a Password" />}
      {step === "password" && <CurrentPasswordField />}
      <Button busyLabel="Joining...">Accept Invitation</Button>
      {step === "password" && (
        <ButtonLink to={withQuery("/forgot-password", { redirectTo })} variant="ghost" size="sm">
          Forgot your password?
        </ButtonLink>
      )}
    </Form>
  );
}

function NextStep(offer: InvitationOffer): ReactNode {
  const { user } = useRoot();
  const redirectTo = pathOf(useLocation());
  if (offer.obstacle) return <Notice tone="yellow">{offer.obstacle}</Notice>;
  if (offer.step === "sign-out") {
    return (
      <Form intent="sign-out">
        <Notice tone="yellow">
          This invitation is for {offer.email}, but you are signed in as {user?.email}.
        </Notice>
        <Button>Sign Out and Continue</Button>
      </Form>
    );
  }
  if (offer.step !== "sign-in") return <AcceptForm {...offer} />;
  return (
    <>
      <Notice>
        This address has an account with two-factor sign-in. Sign in, and you will come back here.
      </Notice>
      <ButtonLink
        to={withQuery(offer.isForStaff ? "/admin/login" : "/client/login", { redirectTo })}
      >
        Sign In
      </ButtonLink>
    </>
  );
}

export function InvitationCard({ offer }: { offer: InvitationOffer }): ReactNode {
  const { team, email, role } = offer;
  return (
    <CenteredCard title={`Join ${team}`} description={`For ${email}`}>
      <p className="text-sm">
        <b className="font-semibold">Role: {ROLE_NAMES[role]}.</b> {ROLE_SUMMARIES[role]}
      </p>
      <NextStep {...offer} />
    </CenteredCard>
  );
}
