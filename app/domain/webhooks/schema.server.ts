import { z } from "zod";
import type { WebhookFormat } from "~/platform/db/client.server";
import { hostAndPort } from "~/platform/env.server";
import { isAllowedHost, isPlainlyPrivate, PrivateAddressError } from "~/platform/outbound.server";
import { DomainError } from "../basics/errors";
import { checkboxField, choiceField, lineField, optional } from "../basics/fields";
import { addressField } from "../calendars/fields";
import { typeField, WEBHOOK_TYPES, type WebhookType } from "./webhook";

export interface EndpointDetails {
  /** Its host by default. */
  name: string | null;
  url: string;
  format: WebhookFormat;
  types: WebhookType[];
}

const NAME_LIMIT = 60;
const SLACK_HOOKS = "https://hooks.slack.com/services/";

export const endpointSchema: z.ZodType<EndpointDetails, z.ZodTypeDef, unknown> = z
  .object({
    name: optional(lineField("Name", NAME_LIMIT)),
    url: addressField("Address"),
    format: optional(choiceField(["standard", "slack"], "Choose a format from the list")),
  })
  .passthrough()
  .transform(({ name, url, format, ...boxes }) => ({
    name,
    url,
    format: format ?? "standard",
    types: WEBHOOK_TYPES.filter((type) => checkboxField.parse(boxes[typeField(type)])),
  }));

/** Refuses what could never work. Where a name leads is checked at each connection instead. */
export function assertUsable({ url: address, format, types }: EndpointDetails): void {
  const url = new URL(address);
  if (isPlainlyPrivate(url)) {
    throw new DomainError(new PrivateAddressError(url).message, { field: "url" });
  }
  if (url.protocol !== "https:" && !isAllowedHost(url)) {
    throw new DomainError(
      `Use an https address, since messages name your clients. For a server in your own network, add ${hostAndPort(url)} to OUTBOUND_ALLOWED_HOSTS.`,
      { field: "url" },
    );
  }
  if (address.startsWith(SLACK_HOOKS) && format !== "slack") {
    throw new DomainError("This address is Slack's, so choose Slack message.", { field: "format" });
  }
  if (types.length === 0) throw new DomainError("Tick at least one event.");
}
