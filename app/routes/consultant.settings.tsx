import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import type { Person } from "~/domain/access/principal";
import { requestAddressChange } from "~/domain/accounts/change-address.server";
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
import { emailField, lineField, passwordField } from "~/domain/basics/fields";
import { timeZoneOptions } from "~/domain/basics/time-zones";
import { AddressCard } from "~/ui/account/address-card";
import { BillingCard, ColleaguesCard, ProfileCard } from "~/ui/account/details-cards";
import { PasswordCard } from "~/ui/account/password-card";
import { DevicesCard, MyDataCard, TwoFactorCard } from "~/ui/account/security-cards";
import { VerifyNotice } from "~/ui/account/verify-notice";
import { usePortalCan } from "~/ui/hooks/use-can";
import { Page } from "~/ui/kit/page";
import { onlyEdits } from "~/web/request/edits.server";
import { form, handleForms, type Submission } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { limitPasswordChecks, limitRate } from "~/web/request/rate-limit.server";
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
      async (change, { actor }: Submission<Person>) => {
        await limitPasswordChecks(visit, () => changePassword({ actor, user: visit.user }, change));
        return redirectWithSuccess(PATH, "Password updated successfully");
      },
      { failureText: "Failed to update password", countsAs: "passwordCheck" },
    ),
    address: form(
      z.object({ newEmail: emailField, password: passwordField() }),
      async (change, { actor }: Submission<Person>) => {
        await limitPasswordChecks(visit, async () => {
          await limitRate("accountMail", { address: visit.address, account: userId });
          await requestAddressChange(actor, change);
        });
        return redirectWithSuccess(
          PATH,
          `Open the link that we are sending to ${change.newEmail}. Until then, nothing changes.`,
        );
      },
      { countsAs: "passwordCheck" },
    ),
    revoke: form(z.object({ signInId: lineField("Device") }), async ({ signInId }) => {
      await revokeDevice(visit.user, signInId);
      return redirectWithSuccess(PATH, "That device has been signed out.");
    }),
  });
});

export default function Settings(): ReactNode {
  const { account, devices, hasTwoFactor, timeZones } = useLoaderData<typeof loader>();
  const can = usePortalCan();
  const editsBilling = can("billing.edit");
  const managesTeam = can("team.manage");
  return (
    <Page
      title="Settings"
      description={`Your profile${editsBilling ? ", billing details" : ""} and sign-in.`}
    >
      <VerifyNotice />
      <div className="grid grid-cols-1 items-start gap-6 xl:grid-cols-2">
        <div className="grid grid-cols-1 gap-6">
          <ProfileCard account={account} timeZones={timeZones} />
          {editsBilling && <BillingCard account={account} />}
          {managesTeam && <ColleaguesCard />}
        </div>
        <div className="grid grid-cols-1 gap-6">
          <PasswordCard />
          <AddressCard />
          <TwoFactorCard isOn={hasTwoFactor} />
          <DevicesCard devices={devices} />
          <MyDataCard />
        </div>
      </div>
    </Page>
  );
}
