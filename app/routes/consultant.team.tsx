import { json } from "@remix-run/node";
import { Outlet, useLoaderData } from "@remix-run/react";
import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { VerifyNotice } from "~/ui/account/verify-notice";
import { useRoot } from "~/ui/hooks/use-root";
import { DialogLink } from "~/ui/kit/dialog";
import { Page } from "~/ui/kit/page";
import { TeamView } from "~/ui/team/team-view";
import { loadTeam, submitTeam } from "~/web/pages/team.server";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Team");

export const loader = guard("user:team.manage", async (visit) =>
  json(await loadTeam(visit, visit.actor.clientId)),
);

export const action = guard("user:team.manage", (visit) => submitTeam(visit, visit.actor.clientId));

export default function Team(): ReactNode {
  const isVerified = useRoot().user?.isVerified;
  return (
    <Page
      title="Team"
      description={
        isVerified
          ? "Colleagues share one balance of hours, and each has their own sign-in."
          : "Once your address is confirmed, you can invite colleagues to share your hours."
      }
      actions={
        isVerified && (
          <DialogLink to="new" variant="primary" size="md">
            <Plus />
            Invite a Colleague
          </DialogLink>
        )
      }
    >
      <VerifyNotice />
      <TeamView team={useLoaderData<typeof loader>()} />
      <Outlet />
    </Page>
  );
}
