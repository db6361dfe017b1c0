import { json, redirect } from "@remix-run/node";
import { Outlet, useLoaderData } from "@remix-run/react";
import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { z } from "zod";
import { listUsers, USER_FILTERS } from "~/domain/accounts/list-users.server";
import type { UserChange } from "~/domain/accounts/lockout.server";
import { setStaffRole } from "~/domain/accounts/staff-roles.server";
import { setDisabled } from "~/domain/accounts/user-access.server";
import { checkboxField, lineField } from "~/domain/basics/fields";
import { handOverPath, hasWorkLeft } from "~/domain/hand-over/hand-over";
import { planHandOver } from "~/domain/hand-over/plan.server";
import { USER_FAILURES } from "~/ui/admin/users/failures";
import { UsersTable } from "~/ui/admin/users/users-table";
import { DialogLink } from "~/ui/kit/dialog";
import { Filters } from "~/ui/kit/filters";
import { Page } from "~/ui/kit/page";
import { makeAdmin } from "~/web/pages/make-admin.server";
import { form, type FormHandler, handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";
import { choiceParam, pageParam, pathOf, searchParam } from "~/web/shared/urls";

export const meta = privateMeta("User Management");

export const loader = guard("staff:users.manage", async ({ actor, url }) =>
  json(
    await listUsers(actor, {
      search: searchParam(url),
      filter: choiceParam(url, "show", USER_FILTERS),
      page: pageParam(url),
    }),
  ),
);

export const action = guard("staff:users.manage", (visit) => {
  /** `apply` makes the change and returns the words that report it. */
  function rowAction(
    failureText: string,
    apply: (change: UserChange) => Promise<string>,
    then?: "disable" | "remove-admin",
  ): FormHandler<Response> {
    return form(
      z.object({ userId: lineField("User"), asksFirst: checkboxField }),
      async ({ userId, asksFirst }, { actor }) => {
        const change = { actor, userId };
        // Only the row's button asks where somebody's work goes. A program gets the safe default.
        if (then && asksFirst && hasWorkLeft(await planHandOver(change))) {
          const list = Object.fromEntries(visit.url.searchParams);
          return redirect(handOverPath(userId, { ...list, then }), 303);
        }
        return redirectWithSuccess(pathOf(visit.url), await apply(change));
      },
      { failureText },
    );
  }

  return handleForms(visit, {
    enable: rowAction(USER_FAILURES.enable, async (change) => {
      await setDisabled(change, false);
      return "User enabled successfully";
    }),
    disable: rowAction(
      USER_FAILURES.disable,
      async (change) => {
        await setDisabled(change, true);
        return "User disabled successfully";
      },
      "disable",
    ),
    "make-admin": rowAction(USER_FAILURES["make-admin"], makeAdmin),
    "remove-admin": rowAction(
      USER_FAILURES["remove-admin"],
      async (change) => {
        await setStaffRole(change, null, { onlyFrom: "owner" });
        return "Admin privileges removed successfully";
      },
      "remove-admin",
    ),
  });
});

const SHOW_OPTIONS = [
  { value: "clients", label: "Clients" },
  { value: "admins", label: "Admins and staff" },
  { value: "disabled", label: "Disabled" },
];

export default function Users(): ReactNode {
  return (
    <Page
      title="User Management"
      description="Clients and admins. A change applies from the user's next request. Disabling signs a user out, and keeps their hours, bookings and bills."
      actions={
        <DialogLink to="new" variant="primary" size="md">
          <Plus />
          Add User
        </DialogLink>
      }
    >
      <Filters
        search="Search by name, email, phone or company"
        selects={[{ name: "show", label: "Show", all: "Everyone", options: SHOW_OPTIONS }]}
      />
      <UsersTable users={useLoaderData<typeof loader>()} />
      <Outlet />
    </Page>
  );
}
