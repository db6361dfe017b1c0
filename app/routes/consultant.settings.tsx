import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { changePassword } from "~/domain/accounts/change-password.server";
import { listDevices, revokeDevice } from "~/domain/accounts/devices.server";
import {
  type AccountDetails,
  readAccountDetails,
  updateBillingDetails,
  updateProfile,
} from "~/domain/accounts/profile.server";
import {
  billingDetailsSchema,
  passwordChangeSchema,
  preferencesSchema,
} from "~/domain/accounts/schemas";
import { lineField } from "~/domain/basics/fields";
import { timeZoneOptions } from "~/domain/basics/time-zones";
import { BillingCard, ProfileCard } from "~/ui/account/details-cards";
import { PasswordCard } from "~/ui/account/password-card";
import { DevicesCard, MyDataCard, TwoFactorCard } from "~/ui/account/security-cards";
import { VerifyNotice } from "~/ui/account/verify-notice";
import { Page } from "~/ui/kit/page";
import { onlyEdits } from "~/web/request/edits.server";
import { form, handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { limitPasswordChecks } from "~/web/request/rate-limit.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";
import { pageParam } from "~/web/shared/urls";

const PATH = "/consultant/settings";

export const meta = privateMeta("Settings");

export const loader = guard("user", async ({ actor, user, url, timeZone }) =>
  json({
    account: await readAccountDetails(actor, user.id),
    devices: await listDevices(user, pageParam(url)),
    hasTwoFactor: user.hasTwoFactor,
    timeZones: timeZoneOptions(timeZone),
  }),
);

export const action = guard("user", (visit) => {
  const userId = visit.user.id;
  const readSaved = (): Promise<AccountDetails> => readAccountDetails(visit.actor, userId);
  return handleForms(visit, {
    profile: form(
      onlyEdits(preferencesSchema, readSaved),
      async (details, { actor }) => {
        await updateProfile({ actor, userId, details });
        return redirectWithSuccess(PATH, "Profile updated successfully");
      },
      { failureText: "Failed to update profile" },
    ),
    billing: form(onlyEdits(billingDetailsSchema, readSaved), async (details, { actor }) => {
      await updateBillingDetails({ actor, clientId: visit.user.clientId, details });
      return redirectWithSuccess(PATH, "Billing details updated successfully");
    }),
    password: form(
      passwordChangeSchema,
      async (change) => {
        await limitPasswordChecks(visit, () => changePassword(visit.user, change));
        return redirectWithSuccess(PATH, "Password updated successfully");
      },
      { failureText: "Failed to update password", countsAs: "passwordCheck" },
    ),
    revoke: form(z.object({ signInId: lineField("Device") }), async ({ signInId }) => {
      await revokeDevice(visit.user, signInId);
      return redirectWithSuccess(PATH, "That device has been signed out.");
    }),
  });
});

export default function Settings(): ReactNode {
  const { account, devices, hasTwoFactor, timeZones } = useLoaderData<typeof loader>();
  return (
    <Page title="Settings" description="Your profile, billing details and sign-in.">
      <VerifyNotice />
      <div className="grid grid-cols-1 items-start gap-6 xl:grid-cols-2">
        <div className="grid grid-cols-1 gap-6">
          <ProfileCard account={account} timeZones={timeZones} />
          <BillingCard account={account} />
        </div>
        <div className="grid grid-cols-1 gap-6">
          <PasswordCard />
          <TwoFactorCard isOn={hasTwoFactor} />
          <DevicesCard devices={devices} />
          <MyDataCard />
        </div>
      </div>
    </Page>
  );
}
