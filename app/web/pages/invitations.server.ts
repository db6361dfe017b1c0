/** The forms that a team's page and the staff's page share. */
import { json, type TypedResponse } from "@remix-run/node";
import { z } from "zod";
import { can } from "~/domain/access/permissions";
import type { Principal } from "~/domain/access/principal";
import {
  invitationLinkToPassOn,
  resendInvitation,
  withdrawInvitation,
} from "~/domain/accounts/invitations.server";
import { lineField } from "~/domain/basics/fields";
import { isMailConfigured } from "~/platform/smtp.server";
import { form, type FormHandler } from "../request/forms.server";
import { redirectWithSuccess, redirectWithToast } from "../request/toast.server";
import { mailUnavailableToast } from "./auth.server";

/** Says the same whether or not the address has an account. */
export function reportInvitation(
  actor: Principal,
  path: string,
  sent: string,
  aside = "",
): Promise<TypedResponse<never>> {
  if (isMailConfigured()) return redirectWithSuccess(path, sent + aside);
  if (!can(actor, "users.manage")) return redirectWithToast(path, mailUnavailableToast());
  return redirectWithToast(path, {
    title: "Invitation Saved",
    description: `This site cannot send email yet. Choose Get Link, and pass it on yourself.${aside}`,
  });
}

export function invitationForms(path: string): Record<string, FormHandler<Response>> {
  const schema = z.object({ id: lineField("Invitation") });
  return {
    resend: form(schema, async ({ id }, { actor }) => {
      await resendInvitation({ actor, id });
      return reportInvitation(
        actor,
        path,
        "A new invitation is on its way. The earlier link no longer works.",
      );
    }),
    withdraw: form(schema, async ({ id }, { actor }) => {
      await withdrawInvitation({ actor, id });
      return redirectWithSuccess(path, "The invitation is withdrawn. Its link no longer works.");
    }),
    link: form(schema, async ({ id }, { actor }) =>
      json({ issued: { id, ...(await invitationLinkToPassOn({ actor, id })) } }),
    ),
  };
}
