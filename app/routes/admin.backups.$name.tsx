import { json, redirect } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { findBackup, permitDownload } from "~/domain/backups/admin.server";
import { passwordField } from "~/domain/basics/fields";
import { CurrentPasswordField } from "~/ui/account/fields";
import { Button } from "~/ui/kit/button";
import { CancelLink, Dialog } from "~/ui/kit/dialog";
import { Form, FormActions } from "~/ui/kit/form";
import { Time } from "~/ui/kit/time";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { limitPasswordChecks } from "~/web/request/rate-limit.server";

export const loader = guard("staff:site.manage", ({ actor, param }) =>
  json({ createdAt: findBackup(actor, param("name")).createdAt }),
);

export const action = guard("staff:site.manage", (visit) =>
  handleForm(
    visit,
    z.object({ password: passwordField() }),
    async ({ password }, { actor }) => {
      const name = visit.param("name");
      await limitPasswordChecks(visit, () =>
        permitDownload({ actor, admin: visit.user, name, password }),
      );
      return redirect(`/admin/backups/${name}/file`, 303);
    },
    { countsAs: "passwordCheck" },
  ),
);

export default function DownloadBackup(): ReactNode {
  const { createdAt } = useLoaderData<typeof loader>();
  return (
    <Dialog title="Download Backup" description={<Time at={createdAt} />} size="sm">
      <Form reloadDocument>
        <p>The file holds all your clients&apos; data and is not encrypted. Keep it private.</p>
        <CurrentPasswordField />
        <FormActions>
          <Button>Download</Button>
          <CancelLink>Close</CancelLink>
        </FormActions>
      </Form>
    </Dialog>
  );
}
