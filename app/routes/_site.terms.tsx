import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { NotFound } from "~/ui/marketing/not-found";
import { TextPage } from "~/ui/marketing/text-page";
import { missingPage, siteFor } from "~/web/pages/site.server";
import { textPage } from "~/web/pages/text-page.server";
import { guard } from "~/web/request/gate.server";
import { publicMeta } from "~/web/shared/meta";

export const meta = publicMeta;

export const loader = guard("public", async (visit) => {
  const site = await siteFor(visit);
  if (site.hiddenPaths.includes("/terms")) return missingPage(visit, site);
  return textPage(site, "/terms", site.pages.terms);
});

export default function Terms(): ReactNode {
  const data = useLoaderData<typeof loader>();
  if ("missing" in data) return <NotFound copy={data.missing} />;
  return <TextPage text={data.text} />;
}
