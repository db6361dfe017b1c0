import { databaseSchema } from "~/domain/health/database.server";
import { download } from "~/web/download.server";
import { guardResource } from "~/web/resource.server";

export const loader = guardResource("admin", "/admin/settings", async () =>
  download("hourbank-schema.sql", "application/sql; charset=utf-8", await databaseSchema()),
);
