import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { type ReactNode, useState } from "react";
import { z } from "zod";
import { checkboxField } from "~/domain/basics/fields";
import { formatMoney } from "~/domain/basics/format";
import { testPrice } from "~/domain/catalog/products";
import { isGlobalTestMode } from "~/domain/settings/store.server";
import { endGlobalTestMode, startGlobalTestMode } from "~/domain/test-mode/switch.server";
import { ConfirmDialog } from "~/ui/kit/dialog";
import { HiddenFields } from "~/ui/kit/form";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";

const END = {
  title: "End Global Test Mode",
  question:
    "Prices return to your rates. Open test orders and test sessions are cancelled, and test hours are removed.",
  confirmLabel: "End Test Mode",
};

export const loader = guard("staff:site.manage", () => json({ isOn: isGlobalTestMode() }));

export const action = guard("staff:site.manage", (visit) =>
  handleForm(visit, z.object({ enabled: checkboxField }), async ({ enabled }, { actor }) => {
    await (enabled ? startGlobalTestMode(actor) : endGlobalTestMode(actor));
    return redirectWithSuccess("/admin/settings", `Global test mode is ${enabled ? "on" : "off"}.`);
  }),
);

export default function GlobalTestModeDialog(): ReactNode {
  // The question must not turn into its opposite if another admin switches while it is open.
  const [isOn] = useState(useLoaderData<typeof loader>().isOn);
  const start = {
    title: "Start Global Test Mode",
    question: `Every price becomes ${formatMoney(testPrice())} for every visitor, real clients included, until you end it or 24 hours pass. Hours bought meanwhile are removed when it ends.`,
    confirmLabel: "Start Test Mode",
  };
  return (
    <ConfirmDialog {...(isOn ? END : start)}>
      <HiddenFields values={{ enabled: String(!isOn) }} />
    </ConfirmDialog>
  );
}
