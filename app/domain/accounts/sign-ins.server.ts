import { fromNow, HOUR_MS, MINUTE_MS, now } from "~/platform/clock";
import {
  type ClientRole,
  db,
  type StaffRole,
  transact,
  type Tx,
} from "~/platform/db/client.server";
import { log } from "~/platform/log.server";
import { hashToken, randomToken } from "~/platform/secrets.server";
import { DomainError } from "../basics/errors";
import { recordEvent } from "../events/record.server";
import { USED_VERIFICATION } from "../mail/links.server";
import { settings } from "../settings/store.server";
import { clientIdOf } from "./clients.server";
import { isPasswordOf } from "./passwords.server";
import type { Credentials } from "./schemas";

/** The signed-in user, as read afresh for each request. */
export interface Viewer {
  id: string;
  email: string;
  firstName: string;
  lastName: string;
  timeZone: string | null;
  clientId: string;
  clientRole: ClientRole;
  staffRole: StaffRole | null;
  isVerified: boolean;
  hasTwoFactor: boolean;
  signInId: string;
  /** Whether this admin has test mode on in this browser. */
  testMode: boolean;
}

export interface Device {
  userAgent: string;
  address: string;
}

export interface NewSignIn {
  token: string;
  awaitingSecondFactor: boolean;
}

/** Activity is noted this often at most, to spare a write on every request. */
const TOUCH_INTERVAL_MS = MINUTE_MS;

export function signInCutoffs(): { lastSeenAt: Date; createdAt: Date } {
  const { idleMinutes, absoluteHours } = settings().security;
  return {
    lastSeenAt: fromNow(-idleMinutes * MINUTE_MS),
    createdAt: fromNow(-absoluteHours * HOUR_MS),
  };
}

/** Returns the id of the user that the credentials belong to. */
export async function checkCredentials({ email, password }: Credentials): Promise<string> {
  const user = await db.user.findUnique({ where: { email } });
  const matches = await isPasswordOf(user?.id, password);
  if (!user || !matches) throw new DomainError("Invalid login credentials");
  if (user.isDisabled) throw new DomainError("This account is disabled. Please contact us.");
  return user.id;
}

/** Signs a browser in, replacing the sign-in that it held before. */
export function startSignIn(
  userId: string,
  device: Device,
  previousToken: string | null = null,
): Promise<NewSignIn> {
  return transact(async (tx) => {
    if (previousToken)
      await tx.signIn.deleteMany({ where: { tokenHash: hashToken(previousToken) } });
    const twoFactor = await tx.twoFactor.findUnique({ where: { userId } });
    const awaitingSecondFactor = Boolean(twoFactor?.enabledAt);
    const token = randomToken();
    await tx.signIn.create({
      data: {
        tokenHash: hashToken(token),
        userId,
        awaitingSecondFactor,
        userAgent: device.userAgent.slice(0, 300),
        address: device.address,
        createdAt: now(),
        lastSeenAt: now(),
      },
    });
    return { token, awaitingSecondFactor };
  });
}

async function noteActivity(signInId: string): Promise<void> {
  try {
    await db.signIn.updateMany({ where: { id: signInId }, data: { lastSeenAt: now() } });
  } catch (error) {
    // On a full disk, pages that only read must still open.
    log.warn({ err: error }, "could not note a sign-in's activity");
  }
}

type ViewerRow = Omit<Viewer, "isVerified" | "hasTwoFactor"> &
  Record<"emailVerifiedAt" | "enabledAt", Date | null> & { lastSeenAt: Date };

/** Who holds this token. `isActivity` is false for requests that a page makes by itself. */
export async function findViewer(token: string, isActivity = true): Promise<Viewer | null> {
  const cutoffs = signInCutoffs();
  // Every request runs this, so it is one query where Prisma would make three.
  const [row] = await db.$queryRaw<ViewerRow[]>`
    SELECT u.id, email, firstName, lastName, timeZone, clientId, clientRole, staffRole,
      emailVerifiedAt, enabledAt,
      s.id AS signInId, testMode, lastSeenAt
    FROM SignIn s JOIN User u ON u.id = s.userId LEFT JOIN TwoFactor t ON t.userId = u.id
    WHERE tokenHash = ${hashToken(token)} AND NOT awaitingSecondFactor AND NOT isDisabled
      AND lastSeenAt > ${cutoffs.lastSeenAt} AND s.createdAt > ${cutoffs.createdAt}`;
  if (!row) return null;

  const { emailVerifiedAt, enabledAt, lastSeenAt, ...viewer } = row;
  if (isActivity && lastSeenAt < fromNow(-TOUCH_INTERVAL_MS)) await noteActivity(viewer.signInId);
  return {
    ...viewer,
    isVerified: emailVerifiedAt !== null,
    hasTwoFactor: enabledAt !== null,
    testMode: viewer.staffRole === "owner" && viewer.testMode,
  };
}

/** Signs a user out everywhere, or everywhere but in one browser. */
export async function endSignIns(tx: Tx, userId: string, keptSignInId?: string): Promise<void> {
  await tx.signIn.deleteMany({ where: { userId, id: { not: keptSignInId } } });
  const clientId = await clientIdOf(tx, userId);
  await recordEvent(tx, { type: "sign_in.ended", clientId, subjectId: userId });
}

export function signOutEverywhere(user: Viewer): Promise<void> {
  return transact((tx) => endSignIns(tx, user.id));
}

export async function forgetExpiredAccess(): Promise<void> {
  const { lastSeenAt, createdAt } = signInCutoffs();
  await db.signIn.deleteMany({
    where: { OR: [{ lastSeenAt: { lte: lastSeenAt } }, { createdAt: { lte: createdAt } }] },
  });
  await db.linkToken.deleteMany({ where: { expiresAt: { lte: now() }, NOT: USED_VERIFICATION } });
}
