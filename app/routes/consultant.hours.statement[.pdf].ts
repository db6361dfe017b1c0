import { downloadStatement } from "~/web/pages/statement-query.server";
import { guardResource } from "~/web/request/resource.server";

export const loader = guardResource("user:hours.read", "/consultant/hours", (visit) =>
  downloadStatement(visit, visit.actor.clientId, "pdf"),
);
