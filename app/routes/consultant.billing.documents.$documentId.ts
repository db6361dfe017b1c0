import { documentPdf } from "~/domain/orders/document-pdf.server";
import { PDF_TYPE } from "~/platform/pdf/sheet.server";
import { download } from "~/web/request/download.server";
import { guardResource } from "~/web/request/resource.server";

export const loader = guardResource(
  "either:orders.read",
  "/consultant/billing",
  async ({ actor, param }) => {
    const { fileName, bytes } = await documentPdf(actor, param("documentId"));
    return download(fileName, PDF_TYPE, bytes);
  },
);
