import { asPerson, asStaff, type Principal, SYSTEM } from "~/domain/access/principal";
import { addUser } from "~/domain/accounts/add-user.server";
import { updateBillingDetails } from "~/domain/accounts/profile.server";
import { setAdmin } from "~/domain/accounts/user-access.server";
import { db, type User } from "~/platform/db/client.server";
import type { StripeStandIn } from "../../sandbox/stand-ins/stripe/stand-in";

export const ADMIN_EMAIL = "admin@example.com";
export const CLIENT_EMAIL = "client@example.com";
export const DEMO_PASSWORD = "hourbank-demo";

export type ClientName = "client" | "bakery" | "clinic" | "depot" | "gallery";

/** Everyone who acts in the sample data. */
export interface Cast extends Record<ClientName, User> {
  admin: Principal;
  stripe: StripeStandIn;
}

async function addAccount(email: string, name: string, company: string | null): Promise<User> {
  const [firstName = "", lastName = ""] = name.split(" ");
  const profile = { firstName, lastName, company, phone: null };
  const id = await addUser(SYSTEM, { ...profile, email, password: DEMO_PASSWORD });
  return db.user.findUniqueOrThrow({ where: { id } });
}

export async function createCast(stripe: StripeStandIn): Promise<Cast> {
  const admin = await addAccount(ADMIN_EMAIL, "Demo Admin", null);
  await setAdmin({ actor: SYSTEM, userId: admin.id }, true);
  const client = await addAccount(CLIENT_EMAIL, "Demo Client", "Sample Outfitters");
  const details = { billingAddress: "1 Example Street\nRaleigh, NC 27601" };
  await updateBillingDetails({ actor: asPerson(client), clientId: client.clientId, details });
  return {
    stripe,
    admin: asStaff({ ...admin, staffRole: "owner" }),
    client,
    bakery: await addAccount("bakery@example.com", "Bakery Owner", "Sample Bakery"),
    clinic: await addAccount("clinic@example.com", "Clinic Manager", "Sample Clinic"),
    depot: await addAccount("depot@example.com", "Depot Planner", "Sample Freight"),
    gallery: await addAccount("gallery@example.com", "Gallery Curator", "Sample Gallery"),
  };
}
