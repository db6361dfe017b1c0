import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { ProductFormDialog } from "~/ui/admin/catalog/product-dialog";
import { handleProductDialog, loadProductDialog } from "~/web/pages/catalog.server";
import { guard } from "~/web/request/gate.server";

export const loader = guard("staff:site.manage", async (visit) =>
  json(await loadProductDialog(visit)),
);

export const action = guard("staff:site.manage", handleProductDialog);

export default function ProductDialog(): ReactNode {
  return <ProductFormDialog {...useLoaderData<typeof loader>()} />;
}
