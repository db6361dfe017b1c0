import { json } from "@remix-run/node";
import { Outlet, useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { listProducts, listServices } from "~/domain/catalog-editor/lists.server";
import { listCodes } from "~/domain/discounts/lists.server";
import { CODES_TAB } from "~/domain/discounts/names";
import { CatalogPage } from "~/ui/admin/catalog/catalog-page";
import { CodesTab } from "~/ui/admin/catalog/codes-tab";
import { ProductsTab } from "~/ui/admin/catalog/products-tab";
import { ServicesTab } from "~/ui/admin/catalog/services-tab";
import { handleRowButtons, iconImages, kindParam } from "~/web/pages/catalog.server";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";
import { pageParam } from "~/web/shared/urls";

export const meta = privateMeta("Catalogue");

export const loader = guard("staff:site.manage", async ({ actor, url }) => {
  const kind = kindParam(url);
  const page = pageParam(url);
  if (url.searchParams.get("kind") === CODES_TAB) {
    return json({ tab: { kind: CODES_TAB, codes: await listCodes(actor, page) } as const });
  }
  return json({
    tab: kind
      ? { kind, products: await listProducts(actor, kind, page) }
      : { kind: null, ...(await listServices(actor, page)), icons: iconImages() },
  });
});

export const action = guard("staff:site.manage", handleRowButtons);

export default function Catalog(): ReactNode {
  const { tab } = useLoaderData<typeof loader>();
  return (
    <CatalogPage kind={tab.kind}>
      {tab.kind === null && <ServicesTab {...tab} />}
      {"products" in tab && <ProductsTab {...tab} />}
      {"codes" in tab && <CodesTab {...tab} />}
      <Outlet />
    </CatalogPage>
  );
}
