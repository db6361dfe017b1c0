import { z } from "zod";
import { db, Prisma } from "~/platform/db/client.server";
import { can } from "../../access/permissions";
import type { ApiKey } from "../../access/principal";
import { addUser } from "../../accounts/add-user.server";
import { FIRST_MANAGER, labelClient } from "../../accounts/client-label";
import { newUserSchema } from "../../accounts/schemas";
import { currencyCode } from "../../basics/currency";
import { withFigures } from "../../clients/list.server";
import { sumBalances } from "../../ledger/balance.server";
import { splitOf } from "../../ledger/lot";
import { withSplits } from "../../ledger/split.server";
import { LEADS_CLIENT } from "../../quotes/quote";
import { optionalText, parseInput } from "../input";
import {
  type Creation,
  flag,
  IDENTITY,
  instant,
  type Loaded,
  type Resource,
  text,
  textOrNull,
  whole,
} from "../resource";

const FOR_MONEY_ROLES = "Left out for a consultant.";

const schema = z.lazy(() =>
  z.object({
    ...IDENTITY,
    name: text.describe("The company's name, or else its first manager's."),
    email: text.describe("Its first manager's."),
    notes: textOrNull.describe("For staff alone."),
    people: z.array(
      z.object({
        id: text,
        email: text,
        firstName: text,
        lastName: text,
        phone: textOrNull,
        company: textOrNull,
        role: z.enum(["manager", "member", "billing"]),
        isDisabled: flag,
      }),
    ),
    leftMinutes: whole.describe("Real minutes that it has not used yet, booked or not."),
    balances: z.array(
      z.object({
        service: text.describe("A service's id, or `any`."),
        isTest: flag,
        availableMinutes: whole,
        reservedMinutes: whole.describe("Booked, and not yet used."),
        heldMinutes: whole.describe("On hold while their payment is disputed."),
        usedMinutes: whole,
        expiredMinutes: whole,
      }),
    ),
    owedCents: whole.optional().describe(`What its unpaid invoices come to. ${FOR_MONEY_ROLES}`),
    currency: text.optional().describe(FOR_MONEY_ROLES),
    billing: z
      .object({
        name: textOrNull,
        address: textOrNull,
        taxId: textOrNull,
        termsDays: whole.nullable(),
      })
      .optional()
      .describe(FOR_MONEY_ROLES),
    createdAt: instant,
  }),
);

async function load(actor: ApiKey, ids: string[]): Promise<Loaded<typeof schema>[]> {
  const ofThese = { clientId: { in: ids } };
  const rows = await db.client.findMany({
    where: { id: { in: ids } },
    include: { people: FIRST_MANAGER },
  });
  const figures = await withFigures(actor, rows.map(labelClient));
  const people = await db.user.findMany({
    where: { ...ofThese, anonymisedAt: null },
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
  });
  const lots = await withSplits(
    db,
    await db.lot.findMany({ where: { ...ofThese, voidedAt: null } }),
  );

  return rows.map((client) => {
    const { id, name, email } = labelClient(client);
    const { leftMinutes = 0, owedCents = null } = figures.find((row) => row.id === id) ?? {};
    const billing = {
      name: client.billingName,
      address: client.billingAddress,
      taxId: client.billingTaxId,
      termsDays: client.termsDays,
    };
    return {
      id,
      name,
      email,
      notes: client.notes,
      people: people
        .filter(({ clientId }) => clientId === id)
        .map((person) => ({
          id: person.id,
          email: person.email,
          firstName: person.firstName,
          lastName: person.lastName,
          phone: person.phone,
          company: person.company,
          role: person.clientRole,
          isDisabled: person.isDisabled,
        })),
      leftMinutes,
      balances: sumBalances(lots.filter(({ clientId }) => clientId === id)).map((balance) => ({
        service: balance.service,
        isTest: balance.isTest,
        ...splitOf(balance),
      })),
      ...(owedCents !== null && { owedCents, currency: currencyCode() }),
      ...(can(actor, "billing.edit") && { billing }),
      createdAt: client.createdAt.toISOString(),
    };
  });
}

export const clients: Resource = {
  name: "Client",
  noun: "client",
  permission: "clients.read",
  schema,
  changes: (actor) => (can(actor, "orders.read") ? "clients_with_money" : "clients"),
  table: "Client",
  // As `LISTED_CLIENTS`.
  listed: Prisma.sql`record.closedAt IS NULL AND (
    EXISTS (SELECT 1 FROM User WHERE clientId = record.id AND +staffRole IS NULL AND +anonymisedAt IS NULL)
    OR EXISTS (SELECT 1 FROM Lot WHERE clientId = record.id)
    OR EXISTS (SELECT 1 FROM "Order" WHERE clientId = record.id)
    OR EXISTS (SELECT 1 FROM ConsultingSession WHERE clientId = record.id)
    OR EXISTS (SELECT 1 FROM Ticket WHERE clientId = record.id))`,
  foreign: Prisma.sql`change.recordId = ${LEADS_CLIENT}`,
  load,
};

const body = z.lazy(() =>
  z.strictObject({
    email: text,
    firstName: text,
    lastName: text,
    phone: optionalText("With its area code."),
    company: optionalText("Kept with the person. It joins them to no other client."),
  }),
);

export const newClient: Creation<typeof body> = {
  name: "NewClient",
  summary: "Add a client",
  description: "Makes a client of one person, who is emailed a link to set a password.",
  permission: "users.manage",
  body,
  // A client has the id of the person with whom it began.
  create: (actor, person) => addUser(actor, parseInput(newUserSchema, person)),
};
