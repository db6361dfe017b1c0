import { db, transact } from "~/platform/db/client.server";
import { type Paged, paginate } from "../basics/paging";
import { recordEvent } from "../events/record.server";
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

export function revokeDevice(user: Viewer, signInId: string): Promise<void> {
  return transact(async (tx) => {
    await tx.signIn.deleteMany({ where: { id: signInId, userId: user.id } });
    await recordEvent(tx, { type: "sign_in.ended", clientId: user.clientId, subjectId: user.id });
  });
}
