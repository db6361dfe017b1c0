import { redirect } from "@remix-run/node";
import { z } from "zod";
import { checkboxField } from "~/domain/basics/fields";
import { setBrowserTestMode } from "~/domain/test-mode/switch.server";
import { destinationField } from "~/web/pages/auth.server";
import { handleForm } from "~/web/request/forms.server";
import { guardResource } from "~/web/request/resource.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { localPath } from "~/web/shared/urls";

const schema = z.object({ enabled: checkboxField, ...destinationField });

export const loader = guardResource("staff:site.manage", "/admin/settings", () =>
  redirect("/admin/settings"),
);

export const action = guardResource("staff:site.manage", "/admin/settings", (visit) =>
  handleForm(visit, schema, async ({ enabled, redirectTo }, { actor }) => {
    await setBrowserTestMode({ actor, signInId: visit.user.signInId, enabled });
    return redirectWithSuccess(
      localPath(redirectTo, "/admin/settings"),
      `Test mode is ${enabled ? "on" : "off"} in this browser.`,
    );
  }),
);
