import { documentPdf } from "~/domain/orders/document-pdf.server";
import { PDF_TYPE } from "~/platform/pdf/sheet.server";
import { download } from "~/web/request/download.server";
import { actsAsAdmin } from "~/web/request/gate.server";
import { guardResource } from "~/web/request/resource.server";

export const loader = guardResource("user", "/consultant/billing", async ({ user, param }) => {
  const viewer = { id: user.id, isAdmin: actsAsAdmin(user) };
  const { fileName, bytes } = await documentPdf(param("documentId"), viewer);
  return download(fileName, PDF_TYPE, bytes);
});
