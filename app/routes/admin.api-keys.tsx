import { json } from "@remix-run/node";
import { useActionData, useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { API_ROOT } from "~/domain/api/endpoint.server";
import { keysPage } from "~/domain/api/keys-page.server";
import { createApiKey, newKeySchema, revokeApiKey } from "~/domain/api/keys.server";
import { lineField } from "~/domain/basics/fields";
import { siteUrl } from "~/domain/settings/store.server";
import { KEYS_PATH, KeyTable, RevokeDialog } from "~/ui/admin/api-keys/key-table";
import { NewKeyCard, ShownKeyCard } from "~/ui/admin/api-keys/new-key-cards";
import { useShownOnce } from "~/ui/hooks/use-shown-once";
import { Page } from "~/ui/kit/page";
import { form, handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";
import { pageParam } from "~/web/shared/urls";

export const meta = privateMeta("API Keys");

export const loader = guard("staff:site.manage", async ({ actor, url }) => {
  const query = { page: pageParam(url), revokeId: url.searchParams.get("revoke") };
  return json({ ...(await keysPage(actor, query)), apiUrl: siteUrl(API_ROOT) });
});

export const action = guard("staff:site.manage", (visit) =>
  handleForms(visit, {
    // No redirect: the key must not be kept anywhere for the next page to find.
    create: form(newKeySchema, async (values, { actor }) =>
      json({ secret: await createApiKey({ actor, ...values }) }),
    ),
    revoke: form(z.object({ id: lineField("Key") }), async ({ id }, { actor }) => {
      await revokeApiKey({ actor, id });
      return redirectWithSuccess(KEYS_PATH, "The key is revoked.");
    }),
  }),
);

export default function ApiKeys(): ReactNode {
  const { keys, staffOptions, revoking, apiUrl } = useLoaderData<typeof loader>();
  const result = useActionData<typeof action>();
  const secret = useShownOnce(result && "secret" in result ? result.secret : undefined);
  const isInUse = keys.rows.some((key) => key.state !== "revoked" && secret?.endsWith(key.ending));
  return (
    <Page
      title="API Keys"
      description={
        <>
          A key lets a script or another service work here in a staff role. The{" "}
          <a href="/api/v1/openapi.json" className="link">
            OpenAPI document
          </a>{" "}
          lists what it can do.
        </>
      }
    >
      {secret && isInUse && <ShownKeyCard secret={secret} apiUrl={apiUrl} />}
      <KeyTable keys={keys} />
      <NewKeyCard staffOptions={staffOptions} />
      {revoking && <RevokeDialog {...revoking} />}
    </Page>
  );
}
