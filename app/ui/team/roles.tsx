import type { ReactNode } from "react";
import type { Role } from "~/domain/access/permissions";
import { ROLE_NAMES, ROLE_SUMMARIES } from "~/domain/access/role-names";
import { Button } from "../kit/button";
import { type Option, SelectField } from "../kit/field";
import { Form } from "../kit/form";

export function roleOptions(roles: Role[]): Option[] {
  return roles.map((value) => ({ value, label: ROLE_NAMES[value] }));
}

export function RoleGuide({ roles }: { roles: Role[] }): ReactNode {
  return (
    <ul className="grid gap-1 text-sm text-muted">
      {roles.map((role) => (
        <li key={role}>
          <b className="font-semibold text-ink">{ROLE_NAMES[role]}.</b> {ROLE_SUMMARIES[role]}
        </li>
      ))}
    </ul>
  );
}

interface RoleFormProps {
  person: { id: string; name: string };
  role: Role;
  roles: Role[];
}

/** Changes one row's role. */
export function RoleForm({ person, role, roles }: RoleFormProps): ReactNode {
  return (
    <Form
      key={role}
      intent="role"
      name={`role-${person.id}`}
      hidden={{ userId: person.id }}
      showsErrors={false}
      keepScroll
      className="inline-flex items-center gap-2"
    >
      <SelectField
        name="role"
        label={`Role of ${person.name}`}
        hideLabel
        options={roleOptions(roles)}
        defaultValue={role}
        className="w-36 text-left"
      />
      <Button
        variant="secondary"
        size="sm"
        aria-label={`Save the role of ${person.name}`}
        className="shrink-0"
      >
        Save
      </Button>
    </Form>
  );
}
