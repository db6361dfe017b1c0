import type { Event, Tx, WebhookDelivery } from "~/platform/db/client.server";
import type { PayloadData } from "../webhook";

/** What there is to tell of an event. */
export interface Occurrence {
  data: PayloadData;
  /** One line of plain text, which may hold what users typed. */
  summary: string;
  /** Whose details the other two hold. */
  about: Partial<Pick<WebhookDelivery, "clientId" | "personId" | "leadId" | "ticketId">>;
}

/** Null for what is not to be told, such as spam or a test, and for a record that has since gone. */
export type Describe = (reader: Tx, event: Event) => Promise<Occurrence | null>;
