import { asPerson, asStaff, type Staff, SYSTEM, VISITOR } from "~/domain/access/principal";
import { acceptInvitation } from "~/domain/accounts/accept-invitation.server";
import { addUser } from "~/domain/accounts/add-user.server";
import {
  invitationLinkToPassOn,
  inviteColleague,
  inviteStaff,
} from "~/domain/accounts/invitations.server";
import { updateBillingDetails } from "~/domain/accounts/profile.server";
import { renameClient } from "~/domain/accounts/team.server";
import { promoteToAdmin } from "~/domain/accounts/user-access.server";
import { db, type User } from "~/platform/db/client.server";
import type { StripeStandIn } from "../../sandbox/stand-ins/stripe/stand-in";

/** One sign-in for each role. */
export const SIGN_INS = {
  Client: "client@example.com",
  Member: "member@example.com",
  Billing: "billing@example.com",
  Admin: "admin@example.com",
  Consultant: "consultant@example.com",
  Bookkeeper: "bookkeeper@example.com",
};
export const DEMO_PASSWORD = "hourbank-demo";

export type ClientName = "client" | "bakery" | "clinic" | "depot" | "gallery";

/** Everyone who acts in the sample data. */
export interface Cast extends Record<ClientName, User> {
  admin: Staff;
  consultant: Staff;
  /** A colleague of `client`. */
  member: User;
  stripe: StripeStandIn;
}

async function addAccount(email: string, name: string, company: string | null): Promise<User> {
  const [firstName = "", lastName = ""] = name.split(" ");
  const profile = { firstName, lastName, company, phone: null };
  const id = await addUser(SYSTEM, { ...profile, email, password: DEMO_PASSWORD });
  return db.user.findUniqueOrThrow({ where: { id } });
}

type SignIn = keyof typeof SIGN_INS;

function invitee(role: SignIn): { email: string; firstName: string; lastName: string } {
  return { email: SIGN_INS[role], firstName: "Demo", lastName: role };
}

async function accept(role: SignIn): Promise<User> {
  const email = SIGN_INS[role];
  const { id } = await db.invitation.findFirstOrThrow({ where: { email } });
  const { link } = await invitationLinkToPassOn({ actor: SYSTEM, id });
  const token = new URL(link).searchParams.get("token") ?? "";
  await acceptInvitation({ actor: VISITOR, token, password: DEMO_PASSWORD });
  return db.user.findUniqueOrThrow({ where: { email } });
}

export async function createCast(stripe: StripeStandIn): Promise<Cast> {
  const admin = await addAccount(SIGN_INS.Admin, "Demo Admin", null);
  await promoteToAdmin({ actor: SYSTEM, userId: admin.id });
  const client = await addAccount(SIGN_INS.Client, "Demo Client", "Sample Outfitters");
  const details = { billingAddress: "1 Example Street\nRaleigh, NC 27601" };
  await updateBillingDetails({ actor: asPerson(client), clientId: client.clientId, details });
  const owner = asStaff({ ...admin, staffRole: "owner" });
  const team = { actor: asPerson(client), clientId: client.clientId };
  await renameClient({ ...team, name: "Sample Outfitters" });
  await inviteColleague({ ...team, ...invitee("Member"), role: "member" });
  await inviteColleague({ ...team, ...invitee("Billing"), role: "billing" });
  await inviteStaff({ actor: owner, ...invitee("Consultant"), role: "consultant" });
  await inviteStaff({ actor: owner, ...invitee("Bookkeeper"), role: "bookkeeper" });
  await accept("Billing");
  await accept("Bookkeeper");
  return {
    stripe,
    admin: owner,
    consultant: asStaff(await accept("Consultant")),
    client,
    member: await accept("Member"),
    bakery: await addAccount("bakery@example.com", "Bakery Owner", "Sample Bakery"),
    clinic: await addAccount("clinic@example.com", "Clinic Manager", "Sample Clinic"),
    depot: await addAccount("depot@example.com", "Depot Planner", "Sample Freight"),
    gallery: await addAccount("gallery@example.com", "Gallery Curator", "Sample Gallery"),
  };
}
