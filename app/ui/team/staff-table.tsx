import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { ROLE_NAMES, STAFF_ROLES } from "~/domain/access/roles";
import type { StaffRow } from "~/domain/accounts/staff-roles.server";
import type { Paged } from "~/domain/basics/paging";
import { Badge } from "../kit/badge";
import { ButtonLink } from "../kit/button";
import { ActionButton } from "../kit/form";
import { type Column, PagedTable, TwoLines } from "../kit/table";
import { RemoveLink } from "./remove-link";
import { RoleForm } from "./roles";

function who({ id, name, email, isDisabled }: StaffRow): ReactNode {
  const main = (
    <>
      <Link to={`/admin/users/${id}`} className="link font-semibold">
        {name}
      </Link>{" "}
      {isDisabled && <Badge tone="red">Disabled</Badge>}
    </>
  );
  return <TwoLines main={main} note={email} />;
}

function role(person: StaffRow): ReactNode {
  const { staffRole, isProtected, isViewer } = person;
  if (!staffRole) return null;
  if (!isProtected) return <RoleForm person={person} role={staffRole} roles={STAFF_ROLES} />;
  return (
    <TwoLines main={ROLE_NAMES[staffRole]} note={isViewer ? "You" : "Listed in ADMIN_EMAILS"} />
  );
}

function actions({ id, name, isProtected, isDisabled }: StaffRow): ReactNode {
  if (isProtected) return null;
  return (
    <>
      {isDisabled ? (
        <ActionButton intent="enable" hidden={{ userId: id }}>
          Enable
        </ActionButton>
      ) : (
        <ButtonLink
          to={`/admin/users/${id}/hand-over?back=/admin/staff`}
          variant="secondary"
          size="sm"
        >
          Disable
        </ButtonLink>
      )}
      <RemoveLink id={id} name={name} />
    </>
  );
}

const COLUMNS: Column<StaffRow>[] = [
  { header: "Person", cell: who },
  { header: "Role", cell: role },
  {
    header: "Two-factor",
    cell: ({ hasTwoFactor }) => (
      <Badge tone={hasTwoFactor ? "green" : "grey"}>{hasTwoFactor ? "On" : "Off"}</Badge>
    ),
  },
  { header: "Actions", kind: "actions", cell: actions },
];

export function StaffTable({ staff }: { staff: Paged<StaffRow> }): ReactNode {
  return <PagedTable caption="Staff" columns={COLUMNS} list={staff} />;
}
