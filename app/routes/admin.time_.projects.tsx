import { json } from "@remix-run/node";
import { Outlet, useLoaderData } from "@remix-run/react";
import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { clientHeading } from "~/domain/clients/file.server";
import { listProjects } from "~/domain/reports/work/projects.server";
import { useStaffCan } from "~/ui/hooks/use-can";
import { DialogLink } from "~/ui/kit/dialog";
import { ProjectList } from "~/ui/work/projects";
import { TimeLayout } from "~/ui/work/time-layout";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";
import { pageParam } from "~/web/shared/urls";

export const meta = privateMeta("Projects");

export const loader = guard("staff:sessions.read", async ({ actor, url }) => {
  const isArchived = url.searchParams.get("status") === "archived";
  const named = url.searchParams.get("client");
  const client = named ? await clientHeading(actor, named) : null;
  return json({
    isArchived,
    clientName: client?.name ?? null,
    projects: await listProjects(actor, { clientId: client?.id, isArchived, page: pageParam(url) }),
  });
});

export default function Projects(): ReactNode {
  const list = useLoaderData<typeof loader>();
  const canManage = useStaffCan()("projects.manage");
  return (
    <TimeLayout
      current="projects"
      actions={
        canManage && (
          <DialogLink to="new" size="md" variant="primary">
            <Plus /> New Project
          </DialogLink>
        )
      }
    >
      <ProjectList {...list} canManage={canManage} />
      <Outlet />
    </TimeLayout>
  );
}
