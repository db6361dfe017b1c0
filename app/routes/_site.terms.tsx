import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { terms } from "~/content/pages/terms";
import { settings } from "~/domain/settings/store.server";
import { LegalPage } from "~/ui/marketing/legal-page";
import { describePage } from "~/web/pages/seo.server";
import { guard } from "~/web/request/gate.server";
import { publicMeta } from "~/web/shared/meta";

export const meta = publicMeta;

export const loader = guard("public", () => {
  const text = terms(settings());
  return json({ meta: describePage({ path: "/terms", seo: text.seo }), text });
});

export default function Terms(): ReactNode {
  return <LegalPage text={useLoaderData<typeof loader>().text} />;
}
