import { json } from "@remix-run/node";
import { useLoaderData, useLocation } from "@remix-run/react";
import type { ReactNode } from "react";
import { savedProject } from "~/domain/reports/work/projects.server";
import { createProject, updateProject } from "~/domain/work/projects.server";
import { projectSchema } from "~/domain/work/schemas";
import { ClientForm } from "~/ui/admin/clients/client-picker";
import { Button } from "~/ui/kit/button";
import { CancelLink, Dialog } from "~/ui/kit/dialog";
import { EditForm } from "~/ui/kit/edit-form";
import { Checkbox } from "~/ui/kit/field";
import { FormActions } from "~/ui/kit/form";
import { ProjectFields } from "~/ui/work/projects";
import { loadClientChoices } from "~/web/pages/client-picker.server";
import { onlyEdits } from "~/web/request/edits.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { TIME_PATH } from "~/web/shared/time-paths";
import { backParam, withQuery } from "~/web/shared/urls";

const NEW = "new";

export const loader = guard("staff:projects.manage", async (visit) => {
  const id = visit.param("projectId");
  return json({
    clients: id === NEW ? await loadClientChoices(visit) : null,
    saved: id === NEW ? null : await savedProject(visit.actor, id),
  });
});

export const action = guard("staff:projects.manage", (visit) => {
  const projectId = visit.param("projectId");
  const list = withQuery(`${TIME_PATH}/projects`, { client: visit.url.searchParams.get("client") });
  const back = backParam(visit.url) ?? list;
  if (projectId === NEW) {
    return handleForm(visit, projectSchema, async (project, { actor }) => {
      await createProject({ actor, ...project });
      return redirectWithSuccess(back, "Project added");
    });
  }
  const schema = onlyEdits(projectSchema, () => savedProject(visit.actor, projectId));
  return handleForm(visit, schema, async (project, { actor }) => {
    await updateProject({ actor, projectId, ...project });
    return redirectWithSuccess(back, "Project saved");
  });
});

export default function ProjectDialog(): ReactNode {
  const { clients, saved } = useLoaderData<typeof loader>();
  const closeTo = backParam(useLocation());
  const actions = (
    <FormActions>
      <Button busyLabel="Saving...">{saved ? "Save Changes" : "Add Project"}</Button>
      <CancelLink closeTo={closeTo} />
    </FormActions>
  );
  return (
    <Dialog title={saved ? "Edit Project" : "New Project"} closeTo={closeTo}>
      {clients && (
        <ClientForm choices={clients}>
          <ProjectFields />
          {actions}
        </ClientForm>
      )}
      {saved && (
        <EditForm saved={saved}>
          <ProjectFields />
          <Checkbox
            name="archived"
            label="Archived"
            hint="It takes no new work, and leaves the client's portal."
          />
          {actions}
        </EditForm>
      )}
    </Dialog>
  );
}
