import type { AppLoadContext } from "@remix-run/node";

/**
 * Holds a value for each request, under its `context`. Remix gives a request's action and each of
 * its loaders a Request of their own, but one context object for them all.
 */
export function perRequest<Value>(): WeakMap<AppLoadContext, Value> {
  return new WeakMap();
}
