import { json } from "@remix-run/node";
import { useActionData, useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { clientPath } from "~/domain/accounts/client-label";
import { issuePasswordLink, resetTwoFactor } from "~/domain/accounts/user-access.server";
import { emailField } from "~/domain/basics/fields";
import { readClientFile } from "~/domain/reports/client-file.server";
import { AuditTable } from "~/ui/admin/audit-table";
import { AccountCard } from "~/ui/admin/users/account-card";
import { SetAddressCard } from "~/ui/admin/users/address-card";
import {
  BalanceRecords,
  OrderRecords,
  SessionRecords,
  TicketRecords,
} from "~/ui/admin/users/client-records";
import { useShownOnce } from "~/ui/hooks/use-shown-once";
import { ButtonLink } from "~/ui/kit/button";
import { Page } from "~/ui/kit/page";
import { Section } from "~/ui/kit/section";
import { form, handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";
import { pageParam, withQuery } from "~/web/shared/urls";
import { setAddress } from "~/domain/accounts/change-address.server";

export const meta = privateMeta("Client");

export const loader = guard("staff:users.manage", async ({ actor, param, url, timeZone }) =>
  json(await readClientFile({ actor, userId: param("userId"), timeZone, page: pageParam(url) })),
);

export const action = guard("staff:users.manage", (visit) => {
  const userId = visit.param("userId");
  return handleForms(visit, {
    "password-link": form(z.object({}), async (_values, { actor }) =>
      json({ userId, link: await issuePasswordLink({ actor, userId }) }),
    ),
    address: form(z.object({ newEmail: emailField }), async ({ newEmail }, { actor }) => {
      await setAddress({ actor, userId }, newEmail);
      return redirectWithSuccess(visit.url.pathname, `They now sign in with ${newEmail}.`);
    }),
    "reset-two-factor": form(z.object({}), async (_values, { actor }) => {
      await resetTwoFactor({ actor, userId });
      return redirectWithSuccess(
        visit.url.pathname,
        "Two-factor sign-in has been reset. They were signed out everywhere.",
      );
    }),
  });
});

export default function Client(): ReactNode {
  const file = useLoaderData<typeof loader>();
  const result = useActionData<typeof action>();
  const issued = useShownOnce(result && "link" in result ? result : undefined);
  const { id, name, email, team } = file.user;
  return (
    <Page
      title={name}
      description={
        team
          ? `${email} · The hours, sessions, orders and tickets here are those of ${team.name}.`
          : email
      }
      back={{ to: "/admin/users", label: "User Management" }}
      actions={
        <>
          <ButtonLink to={withQuery(`/admin/users/${id}/edit`, { q: email })} variant="secondary">
            Edit
          </ButtonLink>
          <ButtonLink to={clientPath(file.user.clientId)} variant="secondary">
            Client Page
          </ButtonLink>
          <ButtonLink to={`/admin/sessions/grant?client=${file.user.clientId}`} variant="secondary">
            Grant Hours
          </ButtonLink>
          <ButtonLink to={`/admin/calendar/book?client=${file.user.clientId}`}>
            Book a Session
          </ButtonLink>
        </>
      }
    >
      <div className="grid grid-cols-1 items-start gap-6 xl:grid-cols-2">
        <div className="grid grid-cols-1 gap-6">
          <BalanceRecords email={email} {...file} />
          <SessionRecords email={email} {...file} />
          <SetAddressCard user={file.user} />
        </div>
        <div className="grid grid-cols-1 gap-6">
          <AccountCard {...file} passwordLink={issued?.userId === id ? issued.link : undefined} />
          <OrderRecords email={email} {...file} />
          <TicketRecords email={email} {...file} />
        </div>
      </div>
      <Section title="History">
        <AuditTable events={file.history} />
      </Section>
    </Page>
  );
}
