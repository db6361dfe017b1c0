/** Names a mail that comes back or bounces, since some mail services replace its Message-ID. */
export const OUTBOX_HEADER = "X-Outbox-ID";
