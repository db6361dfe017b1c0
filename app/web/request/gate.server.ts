import { type LoaderFunctionArgs, redirect } from "@remix-run/node";
import { can, type Permission } from "~/domain/access/permissions";
import { asPerson, asStaff, type Person, type Principal, VISITOR } from "~/domain/access/principal";
import { NOT_ALLOWED } from "~/domain/access/scope";
import { findViewer, type Viewer } from "~/domain/accounts/sign-ins.server";
import { DomainError } from "~/domain/basics/errors";
import { isGlobalTestMode, settings, timeZoneOf } from "~/domain/settings/store.server";
import { perRequest } from "~/internals/remix/per-request";
import { log } from "~/platform/log.server";
import { clientAddress } from "../server/client-address.server";
import { isSameOrigin } from "../server/same-origin.server";
import type { UnsentForm } from "../shared/messages";
import { signInPath } from "../shared/sign-in-path";
import { pathOf } from "../shared/urls";
import { isBackgroundRequest } from "./background-request";
import { readCookie } from "./cookies.server";
import { refusal, statusOf } from "./refusals.server";
import { redirectWithToast } from "./toast.server";
import { unsentFormIn } from "./unsent-form.server";

/**
 * - `public`: anyone, except during maintenance
 * - `open`: anyone, during maintenance too
 * - `webhook`: as `open`, with no cookie or same-origin check; the handler verifies a signature or a key
 * - `user`: anyone signed in, acting for their client
 * - `staff`: any member of staff
 * - `user:P`, `staff:P`: those among them whose role has the permission P
 * - `either:P`: as `staff:P` for whoever passes that, and else as `user:P`
 */
export type Access = "public" | "open" | "webhook" | SignedInAccess;
export type SignedInAccess = "user" | "staff" | `${"user" | "staff" | "either"}:${Permission}`;

export interface Visit<
  User extends Viewer | null = Viewer | null,
  Actor extends Principal = Principal,
> {
  request: Request;
  url: URL;
  /** A dynamic segment of the route's path. */
  param: (name: string) => string;
  user: User;
  actor: Actor;
  address: string;
  timeZone: string;
  /** Whether this visitor buys at test prices, by either kind of test mode. */
  testMode: boolean;
}

export type PortalVisit = Visit<Viewer, Person>;

type VisitFor<Level extends Access> = Level extends `user${string}`
  ? PortalVisit
  : Level extends SignedInAccess
    ? Visit<Viewer>
    : Visit;

export type Guarded<Result> = ((args: LoaderFunctionArgs) => Promise<Result>) & { access: Access };

export const TWO_FACTOR_SETUP_PATH = "/consultant/settings/two-factor";

const viewers = perRequest<Promise<Viewer | null>>();

function viewerOf({ request, context }: LoaderFunctionArgs, url: URL): Promise<Viewer | null> {
  const viewer =
    viewers.get(context) ??
    readCookie<string>(request, "hourbank-session").then((token) =>
      token ? findViewer(token, !isBackgroundRequest(request, url)) : null,
    );
  viewers.set(context, viewer);
  return viewer;
}

export function isHeldByMaintenance(user: Viewer | null): boolean {
  return settings().maintenance.enabled && !user?.staffRole;
}

function owesTwoFactor(user: Viewer): boolean {
  return !user.hasTwoFactor && settings().security.requireAdminTwoFactor;
}

/** For what serves both a record's client and staff. Agrees with the `staff:` access. */
export function widestPrincipal(user: Viewer, permission: Permission): Principal {
  const staff = user.staffRole && !owesTwoFactor(user) ? asStaff(user) : null;
  return staff && can(staff, permission) ? staff : asPerson(user);
}

/** The loaders that run after a refused post must not answer differently, or its text is lost. */
const unsentForms = perRequest<UnsentForm | undefined>();

/** The answer to somebody who may come in later: after maintenance, or once signed in. */
async function turnAway(
  reason: "maintenance" | "sign-in",
  access: Access,
  { request, context }: LoaderFunctionArgs,
): Promise<Response> {
  if (!unsentForms.has(context)) unsentForms.set(context, await unsentFormIn(request));
  const unsent = unsentForms.get(context);
  if (reason === "maintenance") return refusal(reason, 503, undefined, unsent);
  if (!access.startsWith("staff") || unsent) return refusal(reason, 401, undefined, unsent);
  return redirect(signInPath(pathOf(new URL(request.url))));
}

async function admitToPanel(user: Viewer, url: URL): Promise<Principal> {
  if (!user.staffRole) {
    log.warn({ userId: user.id, path: url.pathname }, "refused a user who is not staff");
    throw refusal("not-admin", 403);
  }
  if (owesTwoFactor(user)) {
    throw await redirectWithToast(TWO_FACTOR_SETUP_PATH, {
      title: "Two-Factor Required",
      description: "Set up two-factor sign-in to use the admin panel.",
      tone: "error",
    });
  }
  return asStaff(user);
}

/** As whom a signed-in user passes. */
async function admitUser(access: SignedInAccess, user: Viewer, url: URL): Promise<Principal> {
  const [side, permission] = access.split(":") as [string, Permission?];
  let actor: Principal = asPerson(user);
  if (side === "staff") actor = await admitToPanel(user, url);
  if (!permission) return actor;

  if (side === "either") actor = widestPrincipal(user, permission);
  if (!can(actor, permission)) throw refusal("problem", 403, NOT_ALLOWED);
  return actor;
}

/** The one gate: who is this, same-origin check, maintenance, role. Throws a refusal or redirect. */
export async function admit<Level extends Access>(
  access: Level,
  args: LoaderFunctionArgs,
): Promise<VisitFor<Level>> {
  const { request, params } = args;
  const url = new URL(request.url);
  const user = access === "webhook" ? null : await viewerOf(args, url);

  const changesState = request.method !== "GET" && request.method !== "HEAD";
  if (changesState && access !== "webhook" && !isSameOrigin((name) => request.headers.get(name))) {
    throw refusal("problem", 403, "This form was sent from another site, so it was ignored.");
  }
  if (access !== "open" && access !== "webhook" && isHeldByMaintenance(user)) {
    throw await turnAway("maintenance", access, args);
  }
  let actor: Principal = user ? asPerson(user) : VISITOR;
  if (access !== "public" && access !== "open" && access !== "webhook") {
    if (!user) throw await turnAway("sign-in", access, args);
    actor = await admitUser(access, user, url);
  }

  const visit: Visit = {
    request,
    url,
    param: (name) => params[name] ?? "",
    user,
    actor,
    address: clientAddress(request),
    timeZone: timeZoneOf(user),
    testMode: isGlobalTestMode() || Boolean(user?.testMode),
  };
  return visit as VisitFor<Level>;
}

/**
 * Wraps every loader and action. Remix runs a child loader without waiting for its parents, and
 * an action without any loader, so each must declare its own access.
 */
export function guard<Level extends Access, Result extends Response>(
  access: Level,
  handle: (visit: VisitFor<Level>) => Result | Promise<Result>,
): Guarded<Result> {
  async function guarded(args: LoaderFunctionArgs): Promise<Result> {
    try {
      const response = await handle(await admit(access, args));
      if (!response.headers.has("Cache-Control")) response.headers.set("Cache-Control", "no-store");
      return response;
    } catch (error) {
      if (error instanceof DomainError) throw refusal("problem", statusOf(error), error.message);
      throw error;
    }
  }
  return Object.assign(guarded, { access });
}
