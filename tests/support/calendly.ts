import { createHmac } from "node:crypto";
import { now } from "~/platform/clock";
import { configure } from "../../sandbox/samples/factories";

export const CALENDLY_ENV = { CALENDLY_WEBHOOK_SECRET: "calendly-signing-key" };

export function enableCalendly(): Promise<void> {
  const link = (minutes: number) => `https://calendly.com/test-agency/${minutes}min`;
  const links = { 15: link(15), 30: link(30), 45: link(45), 60: link(60) };
  return configure("calendly", { enabled: true, links });
}

export function signCalendly(body: string, at = now()): string {
  const timestamp = Math.floor(at.getTime() / 1000);
  const hmac = createHmac("sha256", CALENDLY_ENV.CALENDLY_WEBHOOK_SECRET);
  return `t=${timestamp},v1=${hmac.update(`${timestamp}.${body}`).digest("hex")}`;
}

export interface TestInvitee {
  id: string;
  startsAt: string;
  minutes?: number;
  token?: string | null;
  replaces?: string;
  rescheduled?: boolean;
  canceledBy?: "host" | "invitee";
}

export function calendlyEvent(kind: "created" | "canceled", invitee: TestInvitee): string {
  const { id, startsAt, minutes = 30, token, replaces, rescheduled = false, canceledBy } = invitee;
  const uriOf = (name: string) => `https://api.calendly.com/scheduled_events/e/invitees/${name}`;
  const endsAt = new Date(Date.parse(startsAt) + minutes * 60_000);
  const payload = {
    uri: uriOf(id),
    rescheduled,
    old_invitee: replaces ? uriOf(replaces) : null,
    reschedule_url: `https://calendly.com/reschedulings/${id}`,
    tracking: { utm_content: token ?? null },
    cancellation: canceledBy && { canceler_type: canceledBy },
    scheduled_event: { start_time: startsAt, end_time: endsAt.toISOString() },
  };
  return JSON.stringify({ event: `invitee.${kind}`, payload });
}
