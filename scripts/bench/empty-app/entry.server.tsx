import type { EntryContext } from "@remix-run/node";
import { RemixServer } from "@remix-run/react";
import { renderToString } from "react-dom/server";
import { openDatabase } from "~/platform/db/client.server";
import { databaseFile } from "~/platform/paths.server";

await openDatabase(databaseFile());

export default function handleRequest(
  request: Request,
  status: number,
  headers: Headers,
  context: EntryContext,
): Response {
  headers.set("Content-Type", "text/html");
  const html = renderToString(<RemixServer context={context} url={request.url} />);
  return new Response(html, { status, headers });
}
