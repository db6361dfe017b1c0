import { statementPdf } from "~/domain/statements/pdf.server";
import { PDF_TYPE } from "~/platform/pdf/sheet.server";
import { pacedTo } from "~/web/backpressure.server";
import { download } from "~/web/download.server";
import { guardResource } from "~/web/resource.server";
import { statementFileName, statementQuery } from "~/web/statement-query.server";

export const loader = guardResource("user", "/consultant/hours", (visit) => {
  const query = statementQuery(visit);
  const chunks = pacedTo(visit.request, statementPdf(query));
  return download(`${statementFileName(query)}.pdf`, PDF_TYPE, chunks);
});
