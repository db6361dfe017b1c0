import { databaseSchema } from "~/domain/health/database.server";
import { download } from "~/web/download.server";
import { guard } from "~/web/gate.server";

export const loader = guard("admin", async () =>
  download("hourbank-schema.sql", "application/sql; charset=utf-8", await databaseSchema()),
);
