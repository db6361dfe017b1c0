/**
 * What a program needs to write a body from the OpenAPI document alone. The JSON shapes cannot
 * say it: these rules are the forms', and the services are this site's.
 */
import { idsOf } from "../catalog/services";
import { activeServices, shopServices } from "../catalog/store.server";

interface Schema {
  required?: string[];
  properties?: Record<string, Schema>;
  items?: Schema;
  anyOf?: object[];
  examples?: unknown[];
  format?: string;
  minItems?: number;
}

function example(value: unknown): Schema {
  return { examples: [value] };
}

function hints(): Record<string, Schema> {
  const client = example("ada@example.com");
  const person = {
    email: { format: "email", ...client },
    firstName: example("Ada"),
    lastName: example("Byron"),
  };
  // The document needs no key, so it names no service that the shop does not.
  const service = { examples: idsOf(shopServices()) };
  const line: Schema = {
    anyOf: [
      { required: ["description", "unitPriceCents"] },
      { required: ["description", "unitPrice"] },
      { required: ["kind", "service"], properties: { kind: { const: "hours" } } },
    ],
    properties: { service },
    ...example({ description: "Logo design", quantity: 1, unitPriceCents: 15_000 }),
  };
  return {
    NewClient: { properties: person },
    NewLead: { properties: person },
    NewTicket: { properties: { client } },
    NewTimeEntry: {
      required: activeServices().length > 1 ? ["service"] : [],
      properties: { client, service, duration: example("1:30") },
    },
    NewInvoice: { properties: { client, lines: { minItems: 1, items: line } } },
  };
}

function withHint(schema: Schema, { required, properties, items, ...keywords }: Schema): Schema {
  return {
    ...schema,
    ...keywords,
    ...(required && { required: [...(schema.required ?? []), ...required] }),
    ...(properties && { properties: withHints(schema.properties ?? {}, properties) }),
    ...(items && { items: withHint(schema.items ?? {}, items) }),
  };
}

function withHints(
  schemas: Record<string, Schema>,
  hinted: Record<string, Schema>,
): Record<string, Schema> {
  return Object.fromEntries(
    Object.entries(schemas).map(([name, schema]) => [name, withHint(schema, hinted[name] ?? {})]),
  );
}

/** Takes the document's schemas by name, and leaves them as they are. */
export function withBodyHints(schemas: Record<string, object>): Record<string, object> {
  return withHints(schemas, hints());
}
