import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { privacy } from "~/content/pages/privacy";
import { settings } from "~/domain/settings/store.server";
import { LegalPage } from "~/ui/marketing/legal-page";
import { describePage } from "~/web/pages/seo.server";
import { guard } from "~/web/request/gate.server";
import { publicMeta } from "~/web/shared/meta";

export const meta = publicMeta;

export const loader = guard("public", () => {
  const text = privacy(settings());
  return json({ meta: describePage({ path: "/privacy", seo: text.seo }), text });
});

export default function Privacy(): ReactNode {
  return <LegalPage text={useLoaderData<typeof loader>().text} />;
}
