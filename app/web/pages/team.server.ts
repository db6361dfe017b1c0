/** A client's team, as its managers see it in the portal and staff do in the panel. */
import { z } from "zod";
import { can } from "~/domain/access/permissions";
import { ROLE_NAMES } from "~/domain/access/role-names";
import { inviteColleague } from "~/domain/accounts/invitations.server";
import { clientRoleField, colleagueSchema } from "~/domain/accounts/schemas";
import { readTeam, type Team } from "~/domain/accounts/team-view.server";
import {
  addInvoiceRecipient,
  removeInvoiceRecipient,
  renameClient,
} from "~/domain/accounts/team.server";
import { emailField, lineField, optional } from "~/domain/basics/fields";
import { formatCount } from "~/domain/basics/format";
import { setClientRole } from "~/domain/clients/set-role.server";
import {
  type RemovalEffects,
  removalEffects,
  removePerson,
} from "~/domain/privacy/remove-person.server";
import { onlyEdits } from "../request/edits.server";
import { form, type FormHandler, handleForms } from "../request/forms.server";
import type { Visit } from "../request/gate.server";
import { redirectWithSuccess } from "../request/toast.server";
import { pageParam } from "../shared/urls";
import { invitationForms, reportInvitation } from "./invitations.server";

export interface TeamData extends Team {
  /** For the dialog that `?remove=` opens. */
  removal: RemovalEffects | null;
  canIssueLinks: boolean;
}

export async function loadTeam({ actor, url }: Visit, clientId: string): Promise<TeamData> {
  const team = await readTeam(actor, clientId, pageParam(url));
  const leaver = team.people.rows.find(({ id }) => id === url.searchParams.get("remove"));
  return {
    ...team,
    removal: leaver?.isRemovable ? await removalEffects({ actor, userId: leaver.id }) : null,
    canIssueLinks: can(actor, "users.manage"),
  };
}

export function colleagueForm(clientId: string, path: string): FormHandler<Response> {
  return form(colleagueSchema, async (invitee, { actor }) => {
    const reclaimed = await inviteColleague({ actor, clientId, ...invitee });
    const aside = reclaimed
      ? ` ${reclaimed} was unconfirmed, so its password is cleared and it needs a link to set one.`
      : "";
    return reportInvitation(actor, path, `An invitation is on its way to ${invitee.email}.`, aside);
  });
}

export function submitTeam(visit: Visit, clientId: string): Promise<Response> {
  const path = visit.url.pathname;
  const person = z.object({ userId: lineField("Person") });
  const address = z.object({ email: emailField });
  const company = onlyEdits(z.object({ name: optional(lineField("Company name")) }), async () => ({
    name: (await readTeam(visit.actor, clientId, 1)).name,
  }));

  return handleForms(visit, {
    remove: form(person, async ({ userId }, { actor }) => {
      await removePerson({ actor, userId });
      return redirectWithSuccess(path, "They have been removed from the team.");
    }),
    role: form(person.extend({ role: clientRoleField }), async ({ userId, role }, { actor }) => {
      const passed = await setClientRole({ actor, userId, role });
      const aside =
        passed > 0 ? ` ${formatCount(passed, "upcoming session")} passed to a manager.` : "";
      const hasSteppedDown = actor.kind === "person" && actor.id === userId && role !== "manager";
      return redirectWithSuccess(
        hasSteppedDown ? "/consultant" : path,
        `The role is now ${ROLE_NAMES[role]}.${aside}`,
      );
    }),
    rename: form(company, async ({ name }, { actor }) => {
      await renameClient({ actor, clientId, name });
      return redirectWithSuccess(path, "The company's name is saved.");
    }),
    "add-recipient": form(address, async ({ email }, { actor }) => {
      await addInvoiceRecipient({ actor, clientId, email });
      return redirectWithSuccess(path, `${email} is on the list for new invoices and receipts.`);
    }),
    "remove-recipient": form(address, async ({ email }, { actor }) => {
      await removeInvoiceRecipient({ actor, clientId, email });
      return redirectWithSuccess(path, `${email} is off the list for invoices and receipts.`);
    }),
    invite: colleagueForm(clientId, path),
    ...invitationForms(path),
  });
}
