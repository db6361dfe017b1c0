import { statementPdf } from "~/domain/statements/pdf.server";
import { PDF_TYPE } from "~/platform/pdf/sheet.server";
import { download } from "~/web/download.server";
import { guard } from "~/web/gate.server";
import { statementFileName, statementQuery } from "~/web/statement-query.server";

export const loader = guard("user", (visit) => {
  const query = statementQuery(visit);
  return download(`${statementFileName(query)}.pdf`, PDF_TYPE, statementPdf(query));
});
