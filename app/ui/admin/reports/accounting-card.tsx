import type { ReactNode } from "react";
import { ACCOUNTING_FILES, ACCOUNTING_NAMES_PATH } from "~/domain/transfer/accounting/catalog";
import { ButtonLink } from "../../kit/button";
import { Card } from "../../kit/card";
import { DownloadLink } from "../../kit/download-link";

export function AccountingCard({ from, to }: { from: string; to: string }): ReactNode {
  const query = new URLSearchParams({ from, to }).toString();
  return (
    <Card
      title="For Your Accounting Program"
      description="This period's sales. If they are too many for one import, you get a ZIP."
      actions={
        <ButtonLink to={`${ACCOUNTING_NAMES_PATH}?${query}`} variant="secondary" size="sm">
          Set Up
        </ButtonLink>
      }
    >
      <ul className="divide-y text-sm">
        {ACCOUNTING_FILES.map(({ name, label, holds }) => (
          <li
            key={name}
            className="flex items-center justify-between gap-4 py-2.5 first:pt-0 last:pb-0"
          >
            <div className="min-w-0">
              <p className="font-medium">{label}</p>
              <p className="text-muted">{holds}</p>
            </div>
            <DownloadLink href={`/admin/data/export/${name}?${query}`} label={`Download ${label}`}>
              Download
            </DownloadLink>
          </li>
        ))}
      </ul>
    </Card>
  );
}
