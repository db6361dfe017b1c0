import type { ReactNode } from "react";
import { formatBytes } from "~/domain/basics/format";
import type { DatabaseFacts } from "~/domain/system/health/database.server";
import { ButtonLink } from "../../kit/button";
import { Card, Facts } from "../../kit/card";
import { DownloadLink } from "../../kit/download-link";
import { ActionButton } from "../../kit/form";
import { Time } from "../../kit/time";

export function DatabaseCard({ database }: { database: DatabaseFacts }): ReactNode {
  const { sqliteVersion, sizeBytes, migrationCount, latestMigration, lastBackupAt } = database;
  return (
    <Card id="database" title="Database Configuration">
      <Facts
        facts={[
          ["Engine", `SQLite ${sqliteVersion}`],
          ["Size", formatBytes(sizeBytes)],
          ["Migrations applied", migrationCount],
          ["Latest migration", latestMigration],
          ["Last backup", lastBackupAt ? <Time at={lastBackupAt} /> : "None yet"],
        ]}
      />
      <div className="mt-5 flex flex-wrap gap-2">
        <ActionButton intent="testConnection" busyLabel="Testing...">
          Test Connection
        </ActionButton>
        <DownloadLink href="/admin/settings/schema.sql">Download Schema</DownloadLink>
        <ButtonLink to="/admin/backups" variant="secondary" size="sm">
          Backups
        </ButtonLink>
      </div>
    </Card>
  );
}
