import { json } from "@remix-run/node";
import { useLoaderData, useLocation, useParams } from "@remix-run/react";
import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { CLIENT_ROLES } from "~/domain/access/roles";
import { ButtonLink } from "~/ui/kit/button";
import { Page } from "~/ui/kit/page";
import { InviteDialog } from "~/ui/team/invite-dialog";
import { TeamView } from "~/ui/team/team-view";
import { loadTeam, submitTeam } from "~/web/pages/team.server";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("People");

export const loader = guard("staff:team.manage", async (visit) =>
  json(await loadTeam(visit, visit.param("clientId"))),
);

export const action = guard("staff:team.manage", (visit) =>
  submitTeam(visit, visit.param("clientId")),
);

export default function ClientPeople(): ReactNode {
  const team = useLoaderData<typeof loader>();
  const { pathname, search } = useLocation();
  return (
    <Page
      title="People"
      description="The client's managers can do the same in the portal."
      back={{ to: `/admin/clients/${useParams().clientId}`, label: team.label }}
      actions={
        <ButtonLink to="?invite=1" preventScrollReset>
          <Plus />
          Invite a Person
        </ButtonLink>
      }
    >
      <TeamView team={team} />
      {new URLSearchParams(search).has("invite") && (
        <InviteDialog
          title="Invite a Person"
          roles={CLIENT_ROLES}
          intent="invite"
          closeTo={pathname}
        />
      )}
    </Page>
  );
}
