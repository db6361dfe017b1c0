import { Validator } from "@cfworker/json-schema";
import { expect } from "vitest";
import type { StaffRole } from "~/domain/access/permissions";
import { SYSTEM } from "~/domain/access/principal";
import { createApiKey } from "~/domain/api/keys.server";

export type Send = (path: string, init?: RequestInit) => Promise<Response>;

export function makeKey(role: StaffRole, staff?: string): Promise<string> {
  return createApiKey({ actor: SYSTEM, name: "Script", role, staff });
}

/** Forbids undocumented fields, which the published document leaves room for. */
function closed(schema: unknown): unknown {
  return JSON.parse(JSON.stringify(schema), (_name, value) =>
    value?.type === "object" && value.properties
      ? { ...value, additionalProperties: false }
      : value,
  );
}

/** A program's view of the API. Every answer is checked against the OpenAPI document that it serves. */
export async function apiAt(send: Send) {
  const document = await (await send("/api/v1/openapi.json")).json();
  const components = closed(document.components);
  /** The operations that have succeeded. */
  const used = new Set<string>();

  function expectFit(value: unknown, schema: object) {
    const validator = new Validator({ ...(closed(schema) as object), components }, "2020-12");
    expect(validator.validate(value).errors, JSON.stringify(value)).toEqual([]);
  }

  async function check(method: string, address: string, response: Response) {
    const [path] = address.split("?") as [string];
    const pattern = Object.keys(document.paths).find((each) =>
      new RegExp(`^${each.replace("{id}", "[^/]+")}$`).test(path),
    );
    const operation = document.paths[pattern!]?.[method.toLowerCase()];
    const { status, headers } = response;
    const type = headers.get("Content-Type")!.split(";")[0]!;
    const body = await response.json();
    if (!response.ok) expect([type, body.status]).toEqual(["application/problem+json", status]);
    if (response.ok) used.add(operation.operationId);
    expectFit(
      body,
      operation
        ? operation.responses[status].content[type].schema
        : { $ref: "#/components/schemas/Problem" },
    );
    return { status, headers, body, operation };
  }

  function withKey(key: string | null) {
    async function ask(method: string, path: string, init: RequestInit = {}) {
      const headers = { ...(key && { Authorization: `Bearer ${key}` }), ...init.headers };
      const address = path.startsWith("/api") ? path : `/api/v1${path}`;
      return check(method, address, await send(address, { ...init, method, headers }));
    }

    async function post(path: string, sent: unknown, more: Record<string, string> = {}) {
      const headers = { "Content-Type": "application/json", ...more };
      const answer = await ask("POST", path, { body: JSON.stringify(sent), headers });
      if (answer.status === 201) {
        expectFit(sent, answer.operation.requestBody.content["application/json"].schema);
      }
      return answer;
    }

    async function get(path: string) {
      const { status, body } = await ask("GET", path);
      expect(status, JSON.stringify(body)).toBe(200);
      return body;
    }

    async function add(path: string, sent: object) {
      const { status, body } = await post(path, sent);
      expect(status, JSON.stringify(body)).toBe(201);
      return body;
    }

    return { ask, post, get, add };
  }

  return { document, used, withKey };
}

/** The route's handlers in this process, for the rules that need no server. */
export const sendInProcess: Send = async (path, init) => {
  const { loader } = await import("~/routes/api.$");
  const request = new Request(`http://localhost${path}`, init);
  return loader({ request, params: {}, context: {} });
};
