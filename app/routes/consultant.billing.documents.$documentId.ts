import { documentPdf } from "~/domain/billing/document-pdf.server";
import { PDF_TYPE } from "~/platform/pdf/sheet.server";
import { download } from "~/web/download.server";
import { actsAsAdmin, guard } from "~/web/gate.server";

export const loader = guard("user", async ({ user, param }) => {
  const viewer = { id: user.id, isAdmin: actsAsAdmin(user) };
  const { fileName, bytes } = await documentPdf(param("documentId"), viewer);
  return download(fileName, PDF_TYPE, bytes);
});
