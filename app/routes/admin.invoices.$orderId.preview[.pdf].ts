import { draftPdf } from "~/domain/invoice-editor/review.server";
import { PDF_TYPE } from "~/platform/pdf/sheet.server";
import { download } from "~/web/request/download.server";
import { guardResource } from "~/web/request/resource.server";

export const loader = guardResource(
  "staff:payments.manage",
  "/admin/payments",
  async ({ actor, param }) => {
    const { fileName, bytes } = await draftPdf(actor, param("orderId"));
    return download(fileName, PDF_TYPE, bytes);
  },
);
