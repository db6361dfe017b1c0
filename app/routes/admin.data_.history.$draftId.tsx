import { json } from "@remix-run/node";
import { useLoaderData, useParams } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { checkboxField } from "~/domain/basics/fields";
import { describeHistory, importHistory } from "~/domain/transfer/history/apply.server";
import { confirmMatches, historyDrafts } from "~/domain/transfer/history/drafts.server";
import { loadMatchForm } from "~/domain/transfer/history/match-form.server";
import { matchesSchema } from "~/domain/transfer/history/matching.server";
import { previewHistory } from "~/domain/transfer/history/preview.server";
import { Page } from "~/ui/kit/page";
import { HistoryMatches } from "~/ui/transfer/history-matches";
import { HistoryOutcome } from "~/ui/transfer/history-preview";
import { redirectToHistory, requireDraft } from "~/web/pages/import-upload.server";
import { form, handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";
import { pageParam } from "~/web/shared/urls";

export const meta = privateMeta("Import Time History");

export const loader = guard("staff:data.transfer", async (visit) => {
  const { actor, url } = visit;
  const { fileName, file } = await requireDraft(visit, historyDrafts);
  const pages = { added: pageParam(url), problems: pageParam(url, "problems") };
  const view =
    file.isConfirmed && url.searchParams.get("step") !== "match"
      ? await previewHistory(actor, file, pages)
      : await loadMatchForm(actor, file);
  return json({ fileName, view });
});

export const action = guard("staff:data.transfer", (visit) =>
  handleForms(visit, {
    match: form(matchesSchema, async (fields) =>
      redirectToHistory(await confirmMatches(await requireDraft(visit, historyDrafts), fields)),
    ),
    import: form(
      z.object({ skipsProblems: checkboxField }),
      async ({ skipsProblems }, { actor }) => {
        const { file } = await requireDraft(visit, historyDrafts);
        const result = await importHistory({ actor, file, skipsProblems });
        return redirectWithSuccess("/admin/data", describeHistory(result));
      },
      { unexpectedText: "The import stopped early. Import again to add the rest." },
    ),
  }),
);

export default function ImportHistory(): ReactNode {
  const { fileName, view } = useLoaderData<typeof loader>();
  const { draftId } = useParams();
  return (
    <Page
      key={draftId}
      title="Import Time History"
      description={fileName}
      back={{ to: "/admin/data", label: "Import & Export" }}
    >
      {view.step === "match" ? <HistoryMatches form={view} /> : <HistoryOutcome preview={view} />}
    </Page>
  );
}
