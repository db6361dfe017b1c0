import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { DomainError } from "~/domain/basics/errors";
import { NotFound } from "~/ui/marketing/not-found";
import { TextPage } from "~/ui/marketing/text-page";
import { missingPage, pagePath, siteFor } from "~/web/pages/site.server";
import { textPage } from "~/web/pages/text-page.server";
import { guard } from "~/web/request/gate.server";
import { publicMeta } from "~/web/shared/meta";

export const meta = publicMeta;

export const loader = guard("public", async (visit) => {
  const site = await siteFor(visit);
  const page = site.texts.find(({ path }) => path === pagePath(visit));
  return page ? textPage(site, page.path, page) : missingPage(visit, site);
});

export const action = guard("public", () => {
  throw new DomainError("That page was not found.", { code: "not_found" });
});

export default function TextOrMissing(): ReactNode {
  const data = useLoaderData<typeof loader>();
  if ("missing" in data) return <NotFound copy={data.missing} />;
  return <TextPage text={data.text} />;
}
