import { json, redirect, type TypedResponse } from "@remix-run/node";
import { Authenticator } from "remix-auth";
import { FormStrategy } from "remix-auth-form";
import { z } from "zod";
import { guessTarget } from "~/domain/accounts/passwords.server";
import { register } from "~/domain/accounts/register.server";
import { type Credentials, credentialsSchema, signUpSchema } from "~/domain/accounts/schemas";
import {
  checkCredentials,
  type Device,
  findViewer,
  signOutEverywhere,
  startSignIn,
} from "~/domain/accounts/sign-ins.server";
import { settings } from "~/domain/settings/store.server";
import { clearCookie, readCookie, setCookie } from "../request/cookies.server";
import { handleForm } from "../request/forms.server";
import type { Visit } from "../request/gate.server";
import { limitGuesses, limitRate } from "../request/rate-limit.server";
import { redirectWithToast } from "../request/toast.server";
import type { Toast } from "../shared/messages";
import { localPath, withQuery } from "../shared/urls";

const SIGNED_IN: Toast = {
  title: "Success",
  description: "You have been signed in successfully!",
};

const SIGNED_UP: Toast = {
  title: "Account Created Successfully!",
  description: "Your account has been created. You can now complete your purchase.",
};

const ACCESS_DENIED: Toast = {
  title: "Access Denied",
  description: "You don't have admin privileges to access this area.",
  tone: "error",
};

/** A return path travels in a mail's link. */
const MAX_RETURN_PATH = 500;

export const destinationField = { redirectTo: z.unknown() };

const authenticator = new Authenticator<string>().use(
  new FormStrategy(({ form }) =>
    checkCredentials(credentialsSchema.parse(Object.fromEntries(form))),
  ),
);

/** remix-auth reads a body of its own. The real one was read first, under the size limit. */
async function authenticate(visit: Visit, { email, password }: Credentials): Promise<string> {
  const body = new URLSearchParams({ email, password });
  const who = { address: visit.address, account: await guessTarget(email) };
  return limitGuesses("signIn", who, () =>
    authenticator.authenticate("form", new Request(visit.url.href, { method: "POST", body })),
  );
}

function deviceOf({ request, address }: Visit): Device {
  return { userAgent: request.headers.get("User-Agent") ?? "", address };
}

export function sessionToken(visit: Visit): Promise<string | null> {
  return readCookie<string>(visit.request, "hourbank-session");
}

async function sessionHeaders(token: string): Promise<Headers> {
  const maxAge = settings().security.absoluteHours * 60 * 60;
  return new Headers({ "Set-Cookie": await setCookie("hourbank-session", token, maxAge) });
}

/** Sends a browser that has just signed in on its way, or tells a client that the panel is shut. */
export async function finishSignIn(
  token: string,
  redirectTo: string,
  toast = SIGNED_IN,
): Promise<TypedResponse<never>> {
  const headers = await sessionHeaders(token);
  const isDenied = /^\/admin\b/i.test(redirectTo) && !(await findViewer(token))?.staffRole;
  if (isDenied) return redirectWithToast("/admin/login", ACCESS_DENIED, headers);
  return redirectWithToast(redirectTo, toast, headers);
}

export async function signIn(
  visit: Visit,
  credentials: Credentials & { redirectTo?: unknown },
  { fallback, toast }: { fallback: string; toast: Toast },
): Promise<TypedResponse<never>> {
  const userId = await authenticate(visit, credentials);
  const started = await startSignIn(userId, deviceOf(visit), await sessionToken(visit));
  const wanted = credentials.redirectTo ?? visit.url.searchParams.get("redirectTo");
  const redirectTo = localPath(wanted, fallback);
  if (!started.awaitingSecondFactor) return finishSignIn(started.token, redirectTo, toast);
  const headers = await sessionHeaders(started.token);
  return redirect(withQuery("/login/two-factor", { redirectTo }), { status: 303, headers });
}

/** The action of every sign-in page. `fallback` is where to go when no page asked for the sign-in. */
export function handleSignIn(visit: Visit, fallback: string): Promise<Response> {
  return handleForm(
    visit,
    credentialsSchema.extend(destinationField),
    (credentials) => signIn(visit, credentials, { fallback, toast: SIGNED_IN }),
    { countsAs: "signIn", failureTitle: "Sign In Failed" },
  );
}

export function handleSignUp(visit: Visit): Promise<Response> {
  return handleForm(
    visit,
    signUpSchema.extend(destinationField),
    async ({ redirectTo, ...signUp }, { actor }) => {
      await limitRate("signUp", { address: visit.address, account: signUp.email });
      await register(actor, signUp);
      return signIn(visit, { ...signUp, redirectTo }, { fallback: "/", toast: SIGNED_UP });
    },
    {
      countsAs: "signUp",
      failureTitle: "Sign Up Failed",
      unexpectedText: "An unexpected error occurred during account creation",
    },
  );
}

export async function signOut({ user }: Visit, next = "/"): Promise<Response> {
  if (user) await signOutEverywhere(user);
  const headers = { "Set-Cookie": await clearCookie("hourbank-session") };
  return redirect(next, { status: 303, headers });
}

/** Answers a request for a link that will wait in the outbox until mail is set up. */
export function mailUnavailableToast(): Toast {
  const { email, phone } = settings().site;
  return {
    title: "No Email Was Sent",
    description: `This site cannot send email yet. Contact us at ${email} or ${phone} for a link.`,
    tone: "error",
  };
}

/** The local page that asked for a sign-in or a password reset, if one did. */
export function returnPath({ url }: Visit): string | undefined {
  const path = localPath(url.searchParams.get("redirectTo"), "");
  return path && path.length <= MAX_RETURN_PATH ? path : undefined;
}

/** The loader of every sign-in page: somebody who is signed in goes straight on. */
export function skipIfSignedIn({ user, url }: Visit, fallback: string): Response {
  return user ? redirect(localPath(url.searchParams.get("redirectTo"), fallback)) : json(null);
}
