import { statementPdf } from "~/domain/statements/pdf.server";
import { pacedTo } from "~/internals/remix/backpressure.server";
import { PDF_TYPE } from "~/platform/pdf/sheet.server";
import { statementFileName, statementQuery } from "~/web/pages/statement-query.server";
import { download } from "~/web/request/download.server";
import { guardResource } from "~/web/request/resource.server";

export const loader = guardResource("user:hours.read", "/consultant/hours", (visit) => {
  const query = statementQuery(visit);
  const chunks = pacedTo(visit.request, statementPdf(query));
  return download(`${statementFileName(query)}.pdf`, PDF_TYPE, chunks);
});
