import { startAccountingExport } from "~/domain/transfer/accounting/download.server";
import { pacedTo } from "~/internals/remix/backpressure.server";
import { CSV_TYPE, download } from "../request/download.server";
import type { Visit } from "../request/gate.server";
import { periodParam } from "./reports.server";

export async function downloadForAccounting({
  actor,
  param,
  url,
  request,
}: Visit): Promise<Response> {
  const file = await startAccountingExport({
    actor,
    name: param("name"),
    period: periodParam(url),
  });
  return "csv" in file
    ? download(file.fileName, CSV_TYPE, file.csv)
    : download(file.fileName, "application/zip", pacedTo(request, file.zip));
}
