import { beforeEach, expect, test } from "vitest";
import { asStaff } from "~/domain/access/principal";
import { setPasswordByLink } from "~/domain/accounts/reset-password.server";
import { findWaitingSignIn, passSecondFactor } from "~/domain/accounts/second-factor.server";
import { findViewer, startSignIn } from "~/domain/accounts/sign-ins.server";
import {
  beginTwoFactor,
  disableTwoFactor,
  renewRecoveryCodes,
} from "~/domain/accounts/two-factor.server";
import { resetTwoFactor } from "~/domain/accounts/user-access.server";
import { issueLink } from "~/domain/mail/links.server";
import { setClock } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import { configure, makeAdmin, makeClient, PASSWORD } from "../../sandbox/samples/factories";
import { appCode, DEVICE, turnOnTwoFactor, viewerFor } from "../../sandbox/samples/two-factor";
import { freshDatabase } from "../support/domain";

const REFUSED = "not right, or has already been used";

beforeEach(async () => {
  await freshDatabase();
  setClock("2027-03-12T14:00:10Z");
});

async function signInWith(user: { id: string }, code: string) {
  const { token } = await startSignIn(user.id, DEVICE);
  expect(await findViewer(token)).toBeNull();
  return findViewer(await passSecondFactor((await findWaitingSignIn(token))!, code));
}

test("a code from the app works once, and only near its time", async () => {
  const client = await makeClient();
  const { secret } = await turnOnTwoFactor(client);
  await expect(signInWith(client, appCode(secret))).rejects.toThrow(REFUSED);
  await expect(signInWith(client, appCode(secret, 2))).rejects.toThrow(REFUSED);

  const asShown = appCode(secret, 1).replace(/^.../, "$& ");
  expect(await signInWith(client, asShown)).toMatchObject({ id: client.id });
  await expect(signInWith(client, asShown)).rejects.toThrow(REFUSED);
});

test("a recovery code works once, for its owner, until new ones are made", async () => {
  const [client, other] = [await makeClient(), await makeClient()];
  const { viewer, recoveryCodes } = await turnOnTwoFactor(client);
  await turnOnTwoFactor(other);
  const [first = "", second = ""] = recoveryCodes;
  expect(JSON.stringify(await db.recoveryCode.findMany())).not.toContain(first);

  await expect(signInWith(other, first)).rejects.toThrow(REFUSED);
  const retyped = first.toUpperCase().replaceAll("-", " ");
  expect(await signInWith(client, retyped)).toMatchObject({ id: client.id });
  await expect(signInWith(client, first)).rejects.toThrow(REFUSED);

  await renewRecoveryCodes(viewer, PASSWORD);
  await expect(signInWith(client, second)).rejects.toThrow(REFUSED);
});

test("a password reset is no way round it", async () => {
  const client = await makeClient();
  await turnOnTwoFactor(client);
  const link = await transact((tx) => issueLink(tx, client.id, "reset_password"));
  await setPasswordByLink(new URL(link).searchParams.get("token")!, "another long password");
  expect(await startSignIn(client.id, DEVICE)).toMatchObject({ awaitingSecondFactor: true });
});

test("the code must follow the password within ten minutes", async () => {
  const client = await makeClient();
  await turnOnTwoFactor(client);
  const { token } = await startSignIn(client.id, DEVICE);
  setClock("2027-03-12T14:10:11Z");
  expect(await findWaitingSignIn(token)).toBeNull();
});

test("it needs a confirmed address to start, and the password to change", async () => {
  const unconfirmed = await viewerFor(await makeClient({ emailVerifiedAt: null }));
  await expect(beginTwoFactor(unconfirmed)).rejects.toThrow("Confirm your email address");

  const { viewer } = await turnOnTwoFactor(await makeClient());
  await expect(beginTwoFactor(viewer)).rejects.toThrow("already on");
  await expect(renewRecoveryCodes(viewer, "wrong")).rejects.toThrow("not your current password");
  await expect(disableTwoFactor(viewer, "wrong")).rejects.toThrow("not your current password");
  await disableTwoFactor(viewer, PASSWORD);
  expect(await startSignIn(viewer.id, DEVICE)).toMatchObject({ awaitingSecondFactor: false });
});

test("an admin who must have it can neither turn it off nor reset their own", async () => {
  const [admin, colleague] = [await makeAdmin(), await makeAdmin()];
  const { viewer } = await turnOnTwoFactor(admin);
  await configure("security", { requireAdminTwoFactor: true });
  await expect(disableTwoFactor(viewer, PASSWORD)).rejects.toThrow("requires two-factor");
  await expect(resetTwoFactor({ actor: asStaff(admin), userId: admin.id })).rejects.toThrow(
    "your own",
  );

  // Sent twice, as after a lost answer.
  const reset = { actor: { ...asStaff(colleague), submissionKey: "form" }, userId: admin.id };
  await resetTwoFactor(reset);
  await resetTwoFactor(reset);
  expect(await db.signIn.count({ where: { userId: admin.id } })).toBe(0);
  expect(await db.recoveryCode.count()).toBe(0);
});
