import { json } from "@remix-run/node";
import type { ReactNode } from "react";
import { useStaffCan } from "~/ui/hooks/use-can";
import { Page } from "~/ui/kit/page";
import { ExportCard } from "~/ui/transfer/export-card";
import { HistoryCard } from "~/ui/transfer/history-card";
import { ImportCard } from "~/ui/transfer/import-card";
import { historyUploadForm, uploadForm } from "~/web/pages/import-upload.server";
import { handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Import & Export");

export const loader = guard("staff:reports.read", () => json(null));

export const action = guard("staff:data.transfer", (visit) =>
  handleForms(visit, { upload: uploadForm, history: historyUploadForm }),
);

export default function ImportAndExport(): ReactNode {
  const can = useStaffCan();
  const imports = can("data.transfer");
  return (
    <Page
      title="Import & Export"
      description={
        imports
          ? "Bring your clients and past work in, and take your data out."
          : "Take the books out."
      }
    >
      <div className="grid grid-cols-1 items-start gap-6 xl:grid-cols-2">
        {imports && (
          <div className="grid grid-cols-1 content-start gap-6">
            <ImportCard />
            <HistoryCard />
          </div>
        )}
        <ExportCard />
      </div>
    </Page>
  );
}
