import { expect } from "vitest";
import { withQuery } from "~/web/shared/urls";
import type { HttpClient } from "../../sandbox/site/http";
import { allHandlers, type Handler } from "./routes";

export const handlers = await allHandlers();
export const sideOf = ({ access }: Handler) => access!.split(":")[0]!;
export const needing = (...sides: string[]) =>
  handlers.filter((handler) => sides.includes(sideOf(handler)));

export async function ask(
  who: HttpClient,
  { method }: Handler,
  address: string,
  headers: Record<string, string> = {},
): Promise<Response> {
  const body = method === "POST" ? new URLSearchParams() : undefined;
  const response = await who.fetch(address, { method, body, headers });
  await response.body?.cancel();
  return response;
}

/** Calls each handler as a document and as a data request, and checks every answer. */
export async function walk(
  who: HttpClient,
  chosen: Handler[],
  check: (answer: { status: number; location: string | null }, label: string) => void,
  headers: Record<string, string> = {},
): Promise<void> {
  expect(chosen.length).toBeGreaterThan(0);
  for (const handler of chosen) {
    const { routeId, method, path } = handler;
    for (const address of [path, withQuery(path, { _data: routeId })]) {
      const response = await ask(who, handler, address, headers);
      const location = response.headers.get("Location") ?? response.headers.get("X-Remix-Redirect");
      check({ status: response.status, location }, `${method} ${address}`);
    }
  }
}

export const hasStatus = (expected: number) => (answer: { status: number }, label: string) =>
  expect.soft(answer.status, label).toBe(expected);
