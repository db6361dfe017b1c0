import { quotePdf } from "~/domain/quotes/pdf.server";
import { QUOTES_PATH } from "~/domain/quotes/quote";
import { PDF_TYPE } from "~/platform/pdf/sheet.server";
import { download } from "~/web/request/download.server";
import { guardResource } from "~/web/request/resource.server";

export const loader = guardResource(
  "staff:payments.manage",
  QUOTES_PATH,
  async ({ actor, param }) => {
    const { fileName, bytes } = await quotePdf(actor, param("quoteId"));
    return download(fileName, PDF_TYPE, bytes);
  },
);
