import { statementPdf } from "~/domain/statements/pdf.server";
import { PDF_TYPE } from "~/platform/pdf/sheet.server";
import { pacedTo } from "~/web/backpressure.server";
import { download } from "~/web/download.server";
import { guard } from "~/web/gate.server";
import { statementFileName, statementQuery } from "~/web/statement-query.server";

export const loader = guard("user", (visit) => {
  const query = statementQuery(visit);
  const chunks = pacedTo(visit.request, statementPdf(query));
  return download(`${statementFileName(query)}.pdf`, PDF_TYPE, chunks);
});
