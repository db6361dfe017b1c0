import type { IncomingMessage, ServerResponse } from "node:http";
import { Problem } from "~/domain/api/problem";
import { DATA_PARAMETER } from "~/internals/remix/data-request.server";

const ROUTED_METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];

function isDecodable(path: string): boolean {
  try {
    decodeURIComponent(path);
    return true;
  } catch {
    return false;
  }
}

function problemWith({ url = "", method = "" }: IncomingMessage): Problem | null {
  if (!/^\/api(\/|\?|$)/i.test(url)) return null;
  const [path = ""] = url.split("?");
  if (!ROUTED_METHODS.includes(method)) {
    const headers = { Allow: "GET, HEAD, POST" };
    return new Problem(405, `The API does not take ${method}.`, { headers });
  }
  if (!isDecodable(path)) return new Problem(400, "The path has a % that escapes nothing.");
  if (new URLSearchParams(url.slice(path.length)).has(DATA_PARAMETER)) {
    return new Problem(400, `${DATA_PARAMETER} is not known here.`);
  }
  return null;
}

/** Answers, in the API's own format, what Express or Remix would answer before its route could. */
export function refuseStrayApiRequest(request: IncomingMessage, response: ServerResponse): boolean {
  const problem = problemWith(request);
  if (!problem) return false;
  response.writeHead(problem.status, problem.headers).end(JSON.stringify(problem.body));
  return true;
}
