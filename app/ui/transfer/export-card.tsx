import type { ReactNode } from "react";
import { EXPORTS, permissionFor } from "~/domain/transfer/export/catalog";
import { useStaffCan } from "../hooks/use-can";
import { Card } from "../kit/card";
import { DownloadLink } from "../kit/download-link";

export function ExportCard(): ReactNode {
  const can = useStaffCan();
  const offered = EXPORTS.filter(({ name }) => can(permissionFor(name)));
  return (
    <Card title="Export" description="CSV files for Excel or any other spreadsheet.">
      <ul className="divide-y">
        {offered.map(({ name, label, holds }) => (
          <li key={name} className="flex items-center gap-4 py-3 first:pt-0 last:pb-0">
            <div className="min-w-0 flex-1">
              <p className="font-semibold">{label}</p>
              <p className="text-sm text-muted">{holds}</p>
            </div>
            <DownloadLink href={`/admin/data/export/${name}`} label={`${label} CSV`}>
              CSV
            </DownloadLink>
          </li>
        ))}
      </ul>
    </Card>
  );
}
