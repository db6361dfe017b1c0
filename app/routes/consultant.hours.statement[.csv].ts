import { statementCsv } from "~/domain/statements/csv.server";
import { pacedTo } from "~/web/backpressure.server";
import { CSV_TYPE, download } from "~/web/download.server";
import { guardResource } from "~/web/resource.server";
import { statementFileName, statementQuery } from "~/web/statement-query.server";

export const loader = guardResource("user", "/consultant/hours", (visit) => {
  const query = statementQuery(visit);
  const chunks = pacedTo(visit.request, statementCsv(query));
  return download(`${statementFileName(query)}.csv`, CSV_TYPE, chunks);
});
