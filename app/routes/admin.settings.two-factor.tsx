import { json } from "@remix-run/node";
import { Link, useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { checkboxField } from "~/domain/basics/fields";
import { formatCount } from "~/domain/basics/format";
import { requireAdminTwoFactor } from "~/domain/settings-page/save.server";
import { countAdminsWithoutTwoFactor } from "~/domain/settings-page/view.server";
import { settings } from "~/domain/settings/store.server";
import { Dialog, SaveActions } from "~/ui/kit/dialog";
import { Checkbox } from "~/ui/kit/field";
import { Form } from "~/ui/kit/form";
import { Notice } from "~/ui/kit/notice";
import { handleForm } from "~/web/request/forms.server";
import { guard, TWO_FACTOR_SETUP_PATH } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";

export const loader = guard("staff:site.manage", async ({ actor, user }) =>
  json({
    isRequired: settings().security.requireAdminTwoFactor,
    adminsWithout: await countAdminsWithoutTwoFactor(actor),
    ownSetUpPath: user.hasTwoFactor ? null : TWO_FACTOR_SETUP_PATH,
  }),
);

export const action = guard("staff:site.manage", (visit) =>
  handleForm(visit, z.object({ required: checkboxField }), async ({ required }, { actor }) => {
    await requireAdminTwoFactor(actor, required);
    const outcome = required ? "required of all staff" : "optional";
    return redirectWithSuccess("/admin/settings", `Two-factor sign-in is now ${outcome}.`);
  }),
);

export default function TwoFactorDialog(): ReactNode {
  const { isRequired, adminsWithout, ownSetUpPath } = useLoaderData<typeof loader>();
  return (
    <Dialog
      title="Configure 2FA"
      description="Anyone can add a second factor to their own account."
    >
      <Form>
        <Checkbox
          name="required"
          label="Require two-factor sign-in of all staff"
          hint="An owner, consultant or bookkeeper without it must set it up before the panel opens again."
          defaultChecked={isRequired}
        />
        {adminsWithout > 0 && (
          <Notice
            tone="yellow"
            title={`Not yet set up by ${formatCount(adminsWithout, "staff member")}`}
          >
            {ownSetUpPath && (
              <Link to={ownSetUpPath} className="link">
                Set up your own
              </Link>
            )}
          </Notice>
        )}
        <SaveActions />
      </Form>
    </Dialog>
  );
}
