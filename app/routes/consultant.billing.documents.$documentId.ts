import { documentPdf } from "~/domain/billing/document-pdf.server";
import { PDF_TYPE } from "~/platform/pdf/sheet.server";
import { download } from "~/web/download.server";
import { guard } from "~/web/gate.server";

export const loader = guard("user", async ({ user, param }) => {
  const { fileName, bytes } = await documentPdf(param("documentId"), user);
  return download(fileName, PDF_TYPE, bytes);
});
