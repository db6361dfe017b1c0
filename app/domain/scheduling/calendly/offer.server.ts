import { type ConsultingSession, db } from "~/platform/db/client.server";
import { isSameSecret, sign } from "~/platform/signing.server";
import { personFor } from "../../accounts/clients.server";
import { fullName } from "../../basics/format";
import { settings } from "../../settings/store.server";
import { calendlyLength, prefilledLink } from "./links";

/** A visitor can alter anything in a Calendly link, so the session that it names is signed. */
function sessionToken(sessionId: string): string {
  return `${sessionId}.${sign("calendly-session", sessionId)}`;
}

export function sessionIdIn(token: string | null | undefined): string | null {
  const [sessionId] = token?.split(".") ?? [];
  return token && sessionId && isSameSecret(token, sessionToken(sessionId)) ? sessionId : null;
}

/** The Calendly page on which the client picks or moves this session's time. */
export async function calendlyLinkFor(session: ConsultingSession): Promise<string | null> {
  const { calendlyInviteeUri: uri, minutes } = session;
  if (uri) return (await db.calendlyInvitee.findUnique({ where: { uri } }))?.rescheduleUrl ?? null;

  const link = settings().calendly.links[calendlyLength(minutes)];
  if (!link) return null;
  const client = await personFor(db, session);
  return prefilledLink(link, {
    name: fullName(client),
    email: client.email,
    utm_content: sessionToken(session.id),
  });
}
