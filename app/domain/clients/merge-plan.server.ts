import { createHash } from "node:crypto";
import { type Client, type ClientRole, db, type Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import type { ClientLabel } from "../accounts/client-label";
import {
  type ClientWithContact,
  findOpenClient,
  readClient,
  readClientLabel,
} from "../accounts/clients.server";
import { DomainError } from "../basics/errors";
import { formatCount, formatMoney, fullName } from "../basics/format";
import { readDeal } from "../catalog/deal.server";
import { serviceName } from "../catalog/store.server";
import { balancesOf } from "../ledger/balance.server";
import { cardName } from "../orders/card-name";
import { usableCard } from "../orders/card-plan.server";
import { NOT_A_QUOTE } from "../orders/books.server";
import { AWAITING_BANK, OWED, UNFINISHED_CHECKOUT } from "../orders/open-orders.server";
import { NOT_ENDED } from "../retainers/find.server";
import { UNFINISHED } from "../sessions/status";
import type { Account } from "../statements/statement";

export interface Merge {
  actor: Principal;
  /** The client that ceases to exist. */
  clientId: string;
  intoId: string;
}

/** All that a merge will do. */
export interface MergePlan {
  from: ClientLabel;
  into: ClientLabel;
  people: { name: string; email: string; role: ClientRole; isVerified: boolean }[];
  /** The addresses of the survivor's own people that are unconfirmed, and so are reclaimed too. */
  unverifiedThere: string[];
  hours: (Account & { leftMinutes: number; reservedMinutes: number; heldMinutes: number })[];
  counts: Record<
    "orders" | "retainers" | "sessions" | "bookings" | "tickets" | "invitations" | "checkouts",
    number
  >;
  owedCents: number;
  /** What the first client has set, and the survivor's own settings replace. */
  dropped: string[];
  hasNotes: boolean;
  /** The name that a survivor without one of its own takes, if the newcomers stay managers. */
  nameIfManagers: string | null;
  /** Changes whenever anything above does. */
  version: string;
}

async function droppedSettings(reader: Tx, client: Client): Promise<string[]> {
  const { rates } = await readDeal(reader, client.id);
  const recipients = await reader.invoiceRecipient.findMany({ where: { clientId: client.id } });
  const card = await usableCard(reader, client.id);
  const settings = [
    client.name && `The company name ${client.name}`,
    (client.billingName || client.billingAddress || client.billingTaxId) && "Its billing details",
    client.termsDays !== null && `Its terms of ${formatCount(client.termsDays, "day")}`,
    ...Object.entries(rates).map(
      ([service, cents]) => `Its ${serviceName(service)} rate of ${formatMoney(cents)}`,
    ),
    (client.taxTreatment !== "taxed" || client.taxRateId) && "Its tax treatment",
    client.consultantId && "Its usual consultant",
    card && `Its saved ${cardName(card)}, which leaves its retainers paid by invoice`,
    ...recipients.map(({ email }) => `Copies of invoices to ${email}`),
  ];
  return settings.flatMap((setting) => setting || []);
}

async function hoursOf(reader: Tx, clientId: string): Promise<MergePlan["hours"]> {
  return (await balancesOf(reader, clientId))
    .map(({ service, isTest, availableMinutes, reservedMinutes, heldMinutes }) => ({
      service,
      isTest,
      reservedMinutes,
      heldMinutes,
      leftMinutes: availableMinutes + reservedMinutes + heldMinutes,
    }))
    .filter(({ leftMinutes }) => leftMinutes > 0);
}

async function countsOf(reader: Tx, clientId: string): Promise<MergePlan["counts"]> {
  const where = { clientId };
  return {
    orders: await reader.order.count({ where: { clientId, ...NOT_A_QUOTE } }),
    checkouts: await reader.order.count({
      where: { clientId, OR: [UNFINISHED_CHECKOUT, AWAITING_BANK] },
    }),
    sessions: await reader.consultingSession.count({ where: { clientId, archivedAt: null } }),
    bookings: await reader.consultingSession.count({
      where: { clientId, status: { in: UNFINISHED } },
    }),
    retainers: await reader.retainer.count({ where: { clientId, ...NOT_ENDED } }),
    tickets: await reader.ticket.count({ where }),
    invitations: await reader.invitation.count({ where }),
  };
}

async function readClientToKeep(reader: Tx, id: string): Promise<ClientWithContact> {
  if (!(await reader.client.count({ where: { id, closedAt: null } }))) {
    throw new DomainError("The client to keep has been closed or merged. Choose another.");
  }
  return readClient(reader, id);
}

/** Throws if the two cannot be merged. */
export async function planMerge(
  reader: Tx,
  { actor, clientId, intoId }: Merge,
): Promise<MergePlan> {
  authorize(actor, "clients.manage");
  if (clientId === intoId) throw new DomainError("A client cannot be merged into itself.");
  const client = await findOpenClient(reader, clientId);
  const survivor = await readClientToKeep(reader, intoId);
  const people = await reader.user.findMany({
    where: { clientId, anonymisedAt: null },
    orderBy: { createdAt: "asc" },
  });
  const staff = people.find(({ staffRole }) => staffRole);
  if (staff) {
    throw new DomainError(
      `${staff.email} is on your staff, so their account cannot be put under another client's managers.`,
    );
  }

  const elder = people.find(
    ({ clientRole, isDisabled, createdAt }) =>
      clientRole === "manager" &&
      !isDisabled &&
      (survivor.contact.isDisabled || createdAt <= survivor.contact.createdAt),
  );
  const unverified = await reader.user.findMany({
    where: { clientId: intoId, anonymisedAt: null, emailVerifiedAt: null },
    orderBy: { createdAt: "asc" },
  });
  const owed = await reader.order.aggregate({
    where: { clientId, isTest: false, ...OWED },
    _sum: { outstandingCents: true },
  });
  const plan = {
    from: await readClientLabel(reader, clientId),
    into: await readClientLabel(reader, intoId),
    people: people.map((person) => ({
      name: fullName(person),
      email: person.email,
      role: person.clientRole,
      isVerified: person.emailVerifiedAt !== null,
    })),
    unverifiedThere: unverified.map(({ email }) => email),
    hours: await hoursOf(reader, clientId),
    counts: await countsOf(reader, clientId),
    owedCents: owed._sum.outstandingCents ?? 0,
    dropped: await droppedSettings(reader, client),
    hasNotes: client.notes !== null,
    nameIfManagers: elder && !survivor.name ? fullName(elder) : null,
  };
  return {
    ...plan,
    version: createHash("sha256").update(JSON.stringify(plan)).digest("base64url"),
  };
}

export function previewMerge(merge: Merge): Promise<MergePlan> {
  return planMerge(db, merge);
}
