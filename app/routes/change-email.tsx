import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { addressChangeBy, confirmAddressChange } from "~/domain/accounts/change-address.server";
import { ExpiredLink } from "~/ui/account/expired-link";
import { useRoot } from "~/ui/hooks/use-root";
import { Button } from "~/ui/kit/button";
import { Form } from "~/ui/kit/form";
import { BareShell, CenteredCard } from "~/ui/shell/centered-card";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";
import { tokenParam } from "~/web/shared/urls";

const SETTINGS_PATH = "/consultant/settings";

export const meta = privateMeta("Confirm New Address");

export const loader = guard("public", async ({ url }) =>
  json({ change: await addressChangeBy(tokenParam(url)) }),
);

export const action = guard("public", (visit) =>
  handleForm(visit, z.object({}), async (_values, { actor }) => {
    const email = await confirmAddressChange(actor, tokenParam(visit.url));
    return redirectWithSuccess(
      visit.user ? SETTINGS_PATH : "/client/login",
      `The account now signs in with ${email}.`,
    );
  }),
);

export default function ChangeEmail(): ReactNode {
  const { change } = useLoaderData<typeof loader>();
  return (
    <BareShell siteName={useRoot().site.name}>
      {change ? (
        <CenteredCard
          title="Confirm New Address"
          description={`The account of ${change.from} will use ${change.to} instead. Confirm only if that account is yours.`}
        >
          <Form>
            <Button busyLabel="Confirming...">Change Address</Button>
          </Form>
        </CenteredCard>
      ) : (
        <ExpiredLink renewAt={SETTINGS_PATH} />
      )}
    </BareShell>
  );
}
