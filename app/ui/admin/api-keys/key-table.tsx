import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { ROLE_NAMES } from "~/domain/access/role-names";
import type { ListedKey } from "~/domain/api/keys-page.server";
import type { Paged } from "~/domain/basics/paging";
import { Badge, type Tone } from "../../kit/badge";
import { ButtonLink } from "../../kit/button";
import { ConfirmDialog } from "../../kit/dialog";
import { EmptyState } from "../../kit/empty-state";
import { HiddenFields } from "../../kit/form";
import { type Column, PagedTable, TwoLines } from "../../kit/table";
import { Time } from "../../kit/time";

export const KEYS_PATH = "/admin/api-keys";

const STATES: Record<ListedKey["state"], { label: string; tone: Tone }> = {
  active: { label: "Active", tone: "green" },
  suspended: { label: "Suspended", tone: "orange" },
  revoked: { label: "Revoked", tone: "grey" },
};

function roleNote({ staff, state }: ListedKey): string | null {
  if (state === "suspended") return "Its member of staff can no longer log time";
  return staff && `Logs time for ${staff}`;
}

const COLUMNS: Column<ListedKey>[] = [
  {
    header: "Name",
    cell: ({ name, ending }) => <TwoLines main={name} note={`Ends in ${ending}`} />,
  },
  { header: "Role", cell: (key) => <TwoLines main={ROLE_NAMES[key.role]} note={roleNote(key)} /> },
  { header: "Created", cell: ({ createdAt }) => <Time at={createdAt} as="date" /> },
  {
    header: "Last Used",
    cell: ({ lastUsedAt }) => (lastUsedAt ? <Time at={lastUsedAt} /> : "Never"),
  },
  {
    header: "Status",
    cell: ({ state }) => <Badge tone={STATES[state].tone}>{STATES[state].label}</Badge>,
  },
  {
    header: "Actions",
    kind: "actions",
    cell: ({ id, name, state }) =>
      state !== "revoked" && (
        <ButtonLink
          to={`${KEYS_PATH}?revoke=${id}`}
          size="sm"
          variant="dangerGhost"
          aria-label={`Revoke ${name}`}
          preventScrollReset
        >
          Revoke
        </ButtonLink>
      ),
  },
];

export function KeyTable({ keys }: { keys: Paged<ListedKey> }): ReactNode {
  return (
    <PagedTable
      caption="API keys"
      columns={COLUMNS}
      list={keys}
      empty={
        <EmptyState icon={KeyRound} title="No keys yet">
          Until there is one, the API lets nobody in.
        </EmptyState>
      }
    />
  );
}

export function RevokeDialog({ id, label }: { id: string; label: string }): ReactNode {
  return (
    <ConfirmDialog
      title="Revoke Key"
      question={`Revoke ${label}? Whatever uses it stops working at once. This cannot be undone.`}
      confirmLabel="Revoke Key"
      busyLabel="Revoking..."
      closeTo={KEYS_PATH}
    >
      <HiddenFields values={{ intent: "revoke", _form: "", id }} />
    </ConfirmDialog>
  );
}
