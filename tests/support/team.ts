import { asPerson, type Principal } from "~/domain/access/principal";
import { bookSession } from "~/domain/scheduling/book.server";
import { db, type StaffRole, type User } from "~/platform/db/client.server";
import { buy, makeAdmin, makeClient } from "../../sandbox/samples/factories";

export type Member = User & { calendarId: string };

export async function makeMember(firstName: string, staffRole: StaffRole): Promise<Member> {
  const user = await makeAdmin({ firstName, lastName: "Staff", staffRole });
  const calendar = await db.calendar.findUnique({ where: { userId: user.id } });
  return { ...user, calendarId: calendar?.id ?? "" };
}

/** Books half an hour of a client's web development, by the client unless `actor` is given. */
export function bookWith(
  client: User,
  startsAt: string | Date,
  consultant?: string,
  more: { actor?: Principal; personId?: string } = {},
) {
  return bookSession({
    actor: asPerson(client),
    clientId: client.clientId,
    service: "web-development",
    isTest: false,
    minutes: 30,
    startsAt: new Date(startsAt),
    consultant,
    ...more,
  });
}

export function sessionRow(id: string) {
  return db.consultingSession.findUniqueOrThrow({ where: { id }, include: { timer: true } });
}

export async function clientWithHours(): Promise<User> {
  const client = await makeClient();
  await buy(client, "hours-4");
  return client;
}
