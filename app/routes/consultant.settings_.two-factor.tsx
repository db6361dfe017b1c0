import { json, redirect } from "@remix-run/node";
import { useActionData, useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { codeField } from "~/domain/accounts/schemas";
import {
  abandonTwoFactorSetUp,
  beginTwoFactor,
  disableTwoFactor,
  enableTwoFactor,
  renewRecoveryCodes,
  twoFactorState,
} from "~/domain/accounts/two-factor.server";
import { passwordField } from "~/domain/basics/fields";
import { RecoveryCodes } from "~/ui/account/recovery-codes";
import { TwoFactorOff, TwoFactorOn, TwoFactorSetUp } from "~/ui/account/two-factor-cards";
import { useShownOnce } from "~/ui/hooks/use-shown-once";
import { Page } from "~/ui/kit/page";
import { form, handleForms } from "~/web/request/forms.server";
import { guard, TWO_FACTOR_SETUP_PATH } from "~/web/request/gate.server";
import { limitPasswordChecks } from "~/web/request/rate-limit.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Two-Factor Sign-In");

export const loader = guard("user", async ({ user }) => json(await twoFactorState(user)));

const CHECKS_PASSWORD = { countsAs: "passwordCheck" } as const;

export const action = guard("user", (visit) => {
  const { user } = visit;
  const withPassword = z.object({ password: passwordField() });
  return handleForms(visit, {
    begin: form(z.object({}), async () => {
      await beginTwoFactor(user);
      return redirect(TWO_FACTOR_SETUP_PATH, 303);
    }),
    abandon: form(z.object({}), async () => {
      await abandonTwoFactorSetUp(user);
      return redirect(TWO_FACTOR_SETUP_PATH, 303);
    }),
    enable: form(
      withPassword.extend({ code: codeField }),
      async (proof) =>
        json({ codes: await limitPasswordChecks(visit, () => enableTwoFactor(user, proof)) }),
      CHECKS_PASSWORD,
    ),
    renew: form(
      withPassword,
      async ({ password }) =>
        json({ codes: await limitPasswordChecks(visit, () => renewRecoveryCodes(user, password)) }),
      CHECKS_PASSWORD,
    ),
    disable: form(
      withPassword,
      async ({ password }) => {
        await limitPasswordChecks(visit, () => disableTwoFactor(user, password));
        return redirectWithSuccess(TWO_FACTOR_SETUP_PATH, "Two-factor sign-in is off.");
      },
      CHECKS_PASSWORD,
    ),
  });
});

function Stage(): ReactNode {
  const state = useLoaderData<typeof loader>();
  const result = useActionData<typeof action>();
  const codes = useShownOnce(result && "codes" in result ? result.codes : undefined);
  if (state.stage === "off") return <TwoFactorOff />;
  if (state.stage === "setting-up") return <TwoFactorSetUp {...state} />;
  return codes ? <RecoveryCodes codes={codes} /> : <TwoFactorOn {...state} />;
}

export default function TwoFactor(): ReactNode {
  return (
    <Page title="Two-Factor Sign-In" back={{ to: "/consultant/settings", label: "Settings" }}>
      <Stage />
    </Page>
  );
}
