import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { terms } from "~/content/pages/terms";
import { settings } from "~/domain/settings/store.server";
import { LegalPage } from "~/ui/marketing/legal-page";
import { guard } from "~/web/gate.server";
import { publicMeta } from "~/web/meta";
import { describePage } from "~/web/seo.server";

export const meta = publicMeta;

export const loader = guard("public", () => {
  const text = terms(settings());
  return json({ meta: describePage({ path: "/terms", seo: text.seo }), text });
});

export default function Terms(): ReactNode {
  return <LegalPage text={useLoaderData<typeof loader>().text} />;
}
