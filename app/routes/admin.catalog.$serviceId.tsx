import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import {
  AddServiceDialog,
  ArchiveServiceDialog,
  EditServiceDialog,
} from "~/ui/admin/catalog/service-dialogs";
import { handleServiceDialog, iconImages, loadServiceDialog } from "~/web/pages/catalog.server";
import { guard } from "~/web/request/gate.server";

export const loader = guard("staff:site.manage", async (visit) =>
  json({ ...(await loadServiceDialog(visit)), icons: iconImages() }),
);

export const action = guard("staff:site.manage", handleServiceDialog);

export default function ServiceDialog(): ReactNode {
  const { id, saved, effects, icons } = useLoaderData<typeof loader>();
  if (effects) return <ArchiveServiceDialog name={String(saved.name)} effects={effects} />;
  if (id) return <EditServiceDialog id={id} saved={saved} icons={icons} />;
  return <AddServiceDialog saved={saved} icons={icons} />;
}
