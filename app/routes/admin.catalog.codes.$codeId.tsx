import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { CodeFormDialog } from "~/ui/admin/catalog/code-dialog";
import { CodeUsesDialog } from "~/ui/admin/catalog/code-uses";
import { handleCodeDialog, loadCodeDialog } from "~/web/pages/discount-codes.server";
import { guard } from "~/web/request/gate.server";

export const loader = guard("staff:site.manage", async (visit) =>
  json(await loadCodeDialog(visit)),
);

export const action = guard("staff:site.manage", handleCodeDialog);

export default function CodeDialog(): ReactNode {
  const dialog = useLoaderData<typeof loader>();
  return "orders" in dialog ? <CodeUsesDialog {...dialog} /> : <CodeFormDialog {...dialog} />;
}
