import { json } from "@remix-run/node";
import { useLoaderData, useParams } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { checkboxField } from "~/domain/basics/fields";
import { describeImport, importClients } from "~/domain/transfer/import/apply.server";
import { clientDrafts, rereadDraft } from "~/domain/transfer/import/drafts.server";
import { layoutSchema, sheetSchema } from "~/domain/transfer/import/layout-form";
import { previewImport } from "~/domain/transfer/import/preview.server";
import { Page } from "~/ui/kit/page";
import { ImportPreview } from "~/ui/transfer/preview";
import { redirectToPreview, requireDraft, uploadForm } from "~/web/pages/import-upload.server";
import { form, handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";
import { pageParam } from "~/web/shared/urls";

export const meta = privateMeta("Import Preview");

export const loader = guard("staff:data.transfer", async (visit) => {
  const { fileName, file } = await requireDraft(visit, clientDrafts);
  return json({ fileName, preview: await previewImport(visit.actor, file, pageParam(visit.url)) });
});

export const action = guard("staff:data.transfer", (visit) =>
  handleForms(visit, {
    import: form(
      z.object({ sendInvitations: checkboxField }),
      async ({ sendInvitations }, { actor }) => {
        const { file } = await requireDraft(visit, clientDrafts);
        const result = await importClients({ actor, file, sendInvitations });
        return redirectWithSuccess("/admin/data", describeImport(result));
      },
      { unexpectedText: "The import failed, and nothing was saved." },
    ),
    columns: form(layoutSchema, async (layout) =>
      redirectToPreview(await rereadDraft(await requireDraft(visit, clientDrafts), { layout })),
    ),
    sheet: form(sheetSchema, async (choice) =>
      redirectToPreview(await rereadDraft(await requireDraft(visit, clientDrafts), choice)),
    ),
    companies: form(z.object({ groupsByCompany: checkboxField }), async (choice) =>
      redirectToPreview(await rereadDraft(await requireDraft(visit, clientDrafts), choice)),
    ),
    upload: uploadForm,
  }),
);

export default function ImportPreviewPage(): ReactNode {
  const { fileName, preview } = useLoaderData<typeof loader>();
  const { draftId } = useParams();
  return (
    <Page
      title="Import Preview"
      description={fileName}
      back={{ to: "/admin/data", label: "Import & Export" }}
    >
      <ImportPreview key={draftId} preview={preview} />
    </Page>
  );
}
