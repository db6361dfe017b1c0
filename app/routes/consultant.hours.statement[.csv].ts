import { statementCsv } from "~/domain/statements/csv.server";
import { pacedTo } from "~/internals/remix/backpressure.server";
import { statementFileName, statementQuery } from "~/web/pages/statement-query.server";
import { CSV_TYPE, download } from "~/web/request/download.server";
import { guardResource } from "~/web/request/resource.server";

export const loader = guardResource("user:hours.read", "/consultant/hours", (visit) => {
  const query = statementQuery(visit);
  const chunks = pacedTo(visit.request, statementCsv(query));
  return download(`${statementFileName(query)}.csv`, CSV_TYPE, chunks);
});
