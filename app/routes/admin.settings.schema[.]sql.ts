import { databaseSchema } from "~/domain/system/health/database.server";
import { download } from "~/web/request/download.server";
import { guardResource } from "~/web/request/resource.server";

export const loader = guardResource("staff:site.manage", "/admin/settings", async ({ actor }) =>
  download("hourbank-schema.sql", "application/sql; charset=utf-8", await databaseSchema(actor)),
);
