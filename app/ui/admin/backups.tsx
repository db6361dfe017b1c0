import type { SerializeFrom } from "@remix-run/node";
import { Link } from "@remix-run/react";
import { Archive } from "lucide-react";
import type { ReactNode } from "react";
import type { RestoreSummary } from "~/domain/backups/admin.server";
import type { BackupKind } from "~/domain/backups/kinds";
import type { StoredBackup } from "~/domain/backups/stored.server";
import { formatBytes } from "~/domain/basics/format";
import { Badge, type Tone } from "../kit/badge";
import { DialogLink } from "../kit/dialog";
import { EmptyState } from "../kit/empty-state";
import { Notice } from "../kit/notice";
import { type Column, Table } from "../kit/table";
import { Time } from "../kit/time";

type Backup = SerializeFrom<StoredBackup>;

const KINDS: Record<BackupKind, { label: string; tone: Tone }> = {
  daily: { label: "Daily", tone: "green" },
  manual: { label: "Manual", tone: "blue" },
  upgrade: { label: "Before upgrade", tone: "yellow" },
};

const COLUMNS: Column<Backup>[] = [
  {
    header: "Made",
    cell: ({ createdAt }) => (
      <span className="font-semibold">
        <Time at={createdAt} />
      </span>
    ),
  },
  {
    header: "Kind",
    cell: ({ kind }) => <Badge tone={KINDS[kind].tone}>{KINDS[kind].label}</Badge>,
  },
  { header: "Size", kind: "number", cell: ({ sizeBytes }) => formatBytes(sizeBytes) },
  {
    header: "Actions",
    kind: "actions",
    cell: ({ name }) => <DialogLink to={`/admin/backups/${name}`}>Download</DialogLink>,
  },
];

export function BackupTable({ backups }: { backups: Backup[] }): ReactNode {
  return (
    <Table
      caption="Backups"
      columns={COLUMNS}
      rows={backups.map((backup) => ({ ...backup, id: backup.name }))}
      empty={
        <EmptyState icon={Archive} title="No backups yet">
          The first daily backup is made about an hour after the site is set up.
        </EmptyState>
      }
    />
  );
}

export function RestoreNotice({ restore }: { restore: RestoreSummary }): ReactNode {
  return (
    <Notice tone={restore.awaitsStripe ? "yellow" : "grey"} title="Last restore">
      On <Time at={restore.restoredAt} />, the site went back to the backup of{" "}
      <Time at={restore.backedUpAt} />.{" "}
      {restore.awaitsStripe && "Stripe has not answered about later payments yet. "}
      Any payment from in between that needs you is under{" "}
      <Link to="/admin/payments" className="link">
        Payments
      </Link>
      .
    </Notice>
  );
}
