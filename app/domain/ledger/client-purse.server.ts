import { db, type Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { DomainError } from "../basics/errors";
import { fullName } from "../basics/format";
import { isGlobalTestMode } from "../settings/store.server";
import type { Purse } from "./balance.server";

const MAX_SUGGESTIONS = 200;

/** How an admin's form names a client's balance. */
export interface PurseChoice {
  email: string;
  service: string;
}

/** An admin's own test mode is ignored: the client would not see what was made under it. */
export async function clientPurse(
  tx: Tx,
  { email, service }: PurseChoice,
): Promise<{ purse: Purse; personId: string }> {
  const user = await tx.user.findUnique({ where: { email, anonymisedAt: null } });
  if (!user) throw new DomainError(`No client has the address ${email}.`, { field: "email" });
  const purse = { clientId: user.clientId, service, isTest: isGlobalTestMode() };
  return { purse, personId: user.id };
}

export interface ClientChoices {
  chosenEmail: string;
  /** The newest clients. Any other is reached by typing the address. */
  suggestions: { email: string; name: string }[];
  isTest: boolean;
}

export async function clientChoices(
  actor: Principal,
  chosenId: string | null,
): Promise<ClientChoices> {
  authorize(actor, "hours.read");
  const select = { email: true, firstName: true, lastName: true };
  const [chosen, newest] = await Promise.all([
    db.user.findUnique({ where: { id: chosenId ?? "", anonymisedAt: null }, select }),
    db.user.findMany({
      where: { anonymisedAt: null, staffRole: null },
      orderBy: { createdAt: "desc" },
      take: MAX_SUGGESTIONS,
      select,
    }),
  ]);
  return {
    chosenEmail: chosen?.email ?? "",
    suggestions: newest.map((user) => ({ email: user.email, name: fullName(user) })),
    isTest: isGlobalTestMode(),
  };
}
