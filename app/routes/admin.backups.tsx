import { json } from "@remix-run/node";
import { Outlet, useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { backUpNow, listBackups, restoreSummary } from "~/domain/backups/admin.server";
import { BACKUPS_KEPT } from "~/domain/backups/kinds";
import { BackupTable, RestoreNotice } from "~/ui/admin/backups";
import { ActionButton } from "~/ui/kit/form";
import { Notice } from "~/ui/kit/notice";
import { Page } from "~/ui/kit/page";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Backups");

export const loader = guard("staff:site.manage", async ({ actor }) =>
  json({ backups: listBackups(actor), restore: await restoreSummary(actor) }),
);

export const action = guard("staff:site.manage", (visit) =>
  handleForm(
    visit,
    z.object({}),
    async (_values, { actor }) => {
      await backUpNow(actor);
      return redirectWithSuccess("/admin/backups", "Backup created successfully");
    },
    { failureText: "Failed to create the backup" },
  ),
);

export default function Backups(): ReactNode {
  const { backups, restore } = useLoaderData<typeof loader>();
  return (
    <Page
      title="Backups"
      description="Each one holds the database and every attachment."
      actions={
        <ActionButton
          variant="primary"
          size="md"
          busyLabel="Backing Up..."
          failureText="Failed to create the backup"
        >
          Back Up Now
        </ActionButton>
      }
    >
      {restore && <RestoreNotice restore={restore} />}
      <Notice title="Keep a copy somewhere else">
        These are on the same disk as the site, so download one regularly. The site keeps the last{" "}
        {BACKUPS_KEPT.daily} daily backups, {BACKUPS_KEPT.manual} manual ones and{" "}
        {BACKUPS_KEPT.upgrade} from before upgrades.
      </Notice>
      <BackupTable backups={backups} />
      <Outlet />
    </Page>
  );
}
