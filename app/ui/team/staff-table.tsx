import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { ROLE_NAMES } from "~/domain/access/role-names";
import { STAFF_ROLES } from "~/domain/access/roles";
import type { StaffRow } from "~/domain/accounts/staff-roles.server";
import type { Paged } from "~/domain/basics/paging";
import { handOverPath } from "~/domain/hand-over/hand-over";
import { Badge } from "../kit/badge";
import { ButtonLink } from "../kit/button";
import { ActionButton } from "../kit/form";
import { type Column, PagedTable, TwoLines } from "../kit/table";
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
  const back = "/admin/staff";
  return (
    <>
      {isDisabled ? (
        <ActionButton intent="enable" hidden={{ userId: id }}>
          Enable
        </ActionButton>
      ) : (
        <ButtonLink to={handOverPath(id, { back })} variant="secondary" size="sm">
          Disable
        </ButtonLink>
      )}
      <ButtonLink
        to={handOverPath(id, { then: "remove-admin", back })}
        variant="dangerGhost"
        size="sm"
      >
        Remove<span className="sr-only"> {name}</span>
      </ButtonLink>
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
