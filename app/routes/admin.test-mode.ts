import { redirect } from "@remix-run/node";
import { z } from "zod";
import { checkboxField } from "~/domain/fields";
import { setBrowserTestMode } from "~/domain/test-mode/switch.server";
import { destinationField } from "~/web/auth.server";
import { handleForm } from "~/web/forms.server";
import { guardResource } from "~/web/resource.server";
import { redirectWithSuccess } from "~/web/toast.server";
import { localPath } from "~/web/urls";

const schema = z.object({ enabled: checkboxField, ...destinationField });

export const loader = guardResource("admin", "/admin/settings", () => redirect("/admin/settings"));

export const action = guardResource("admin", "/admin/settings", (visit) =>
  handleForm(visit, schema, async ({ enabled, redirectTo }, { actor }) => {
    await setBrowserTestMode({ actor, signInId: visit.user.signInId, enabled });
    return redirectWithSuccess(
      localPath(redirectTo, "/admin/settings"),
      `Test mode is ${enabled ? "on" : "off"} in this browser.`,
    );
  }),
);
