import { announceChange } from "~/platform/changes.server";
import { db } from "~/platform/db/client.server";
import { type Paged, paginate } from "../basics/paging";
import { deviceName } from "./device-name";
import { signInCutoffs, type Viewer } from "./sign-ins.server";

export interface SignedInDevice {
  id: string;
  name: string;
  address: string;
  lastSeenAt: string;
  isCurrent: boolean;
}

export async function listDevices(user: Viewer, page: number): Promise<Paged<SignedInDevice>> {
  const cutoffs = signInCutoffs();
  const where = {
    userId: user.id,
    awaitingSecondFactor: false,
    lastSeenAt: { gt: cutoffs.lastSeenAt },
    createdAt: { gt: cutoffs.createdAt },
  };
  return paginate(page, await db.signIn.count({ where }), async (window) => {
    const signIns = await db.signIn.findMany({ where, orderBy: { lastSeenAt: "desc" }, ...window });
    return signIns.map(({ id, userAgent, address, lastSeenAt }) => ({
      id,
      name: deviceName(userAgent),
      address,
      lastSeenAt: lastSeenAt.toISOString(),
      isCurrent: id === user.signInId,
    }));
  });
}

export async function revokeDevice(userId: string, signInId: string): Promise<void> {
  await db.signIn.deleteMany({ where: { id: signInId, userId } });
  announceChange(userId);
}
