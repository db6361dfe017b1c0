import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { ColoursCard } from "~/ui/admin/brand/colours-card";
import { IconCard, LogoCard, ShareCard } from "~/ui/admin/brand/image-cards";
import { Page } from "~/ui/kit/page";
import { brandPage, changeBrandPage } from "~/web/pages/brand.server";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Brand");

export const loader = guard("staff:site.manage", () => json(brandPage()));

export const action = guard("staff:site.manage", changeBrandPage);

export default function BrandPage(): ReactNode {
  const brand = useLoaderData<typeof loader>();
  return (
    <Page
      title="Brand"
      description="How the site, the portal, mail and PDFs look. A change shows at once, except on documents already issued. Keep your original files: a replaced or reset image cannot be brought back."
    >
      <ColoursCard {...brand} />
      <LogoCard {...brand} />
      <div className="grid grid-cols-1 items-start gap-6 xl:grid-cols-2">
        <IconCard {...brand} />
        <ShareCard {...brand} />
      </div>
    </Page>
  );
}
