import { found } from "~/domain/basics/errors";
import { clientHeading } from "~/domain/clients/file.server";
import { downloadStatement } from "~/web/pages/statement-query.server";
import { guardResource } from "~/web/request/resource.server";

export const loader = guardResource("staff:clients.read", "/admin/clients", async (visit) => {
  const { id } = await clientHeading(visit.actor, visit.param("clientId"));
  const format = (["csv", "pdf"] as const).find(
    (name) => `statement.${name}` === visit.param("file"),
  );
  return downloadStatement(visit, id, found(format, "file"));
});
