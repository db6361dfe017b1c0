import { json, redirect } from "@remix-run/node";
import type { ReactNode } from "react";
import { z } from "zod";
import { codeField } from "~/domain/accounts/schemas";
import {
  findWaitingSignIn,
  passSecondFactor,
  type WaitingSignIn,
} from "~/domain/accounts/second-factor.server";
import { ContactLink } from "~/ui/account/contact-link";
import { CodeField } from "~/ui/account/fields";
import { useRoot } from "~/ui/hooks/use-root";
import { Button } from "~/ui/kit/button";
import { Form } from "~/ui/kit/form";
import { BareShell, CenteredCard } from "~/ui/shell/centered-card";
import { finishSignIn, sessionToken } from "~/web/pages/auth.server";
import { handleForm } from "~/web/request/forms.server";
import { guard, type Visit } from "~/web/request/gate.server";
import { limitGuesses } from "~/web/request/rate-limit.server";
import { redirectWithToast } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";
import { localPath, withQuery } from "~/web/shared/urls";

export const meta = privateMeta("Two-Factor Sign-In");

function destination({ url }: Visit): string {
  return localPath(url.searchParams.get("redirectTo"));
}

async function requireWaitingSignIn(visit: Visit): Promise<WaitingSignIn> {
  const redirectTo = destination(visit);
  if (visit.user) throw redirect(redirectTo, 303);
  const waiting = await findWaitingSignIn((await sessionToken(visit)) ?? "");
  if (waiting) return waiting;
  const signInPath = redirectTo.startsWith("/admin") ? "/admin/login" : "/login";
  throw await redirectWithToast(withQuery(signInPath, { redirectTo }), {
    title: "Please Sign In Again",
    description: "The time for entering a code has run out.",
    tone: "error",
  });
}

export const loader = guard("open", async (visit) => {
  await requireWaitingSignIn(visit);
  return json(null);
});

export const action = guard("open", async (visit) => {
  const waiting = await requireWaitingSignIn(visit);
  const who = { address: visit.address, account: waiting.userId };
  return handleForm(
    visit,
    z.object({ code: codeField }),
    async ({ code }) => {
      const token = await limitGuesses("secondFactor", who, () => passSecondFactor(waiting, code));
      return finishSignIn(token, destination(visit));
    },
    { countsAs: "secondFactor", failureTitle: "Sign In Failed" },
  );
});

export default function SecondFactor(): ReactNode {
  return (
    <BareShell siteName={useRoot().site.name}>
      <CenteredCard title="Enter Your Code" description="One more step to sign in.">
        <Form failureTitle="Sign In Failed">
          <CodeField hint="The six digits from your authenticator app, or a recovery code" />
          <Button busyLabel="Checking...">Verify</Button>
        </Form>
        <p className="text-center text-sm text-muted">
          Lost both? <ContactLink /> to have two-factor reset.
        </p>
      </CenteredCard>
    </BareShell>
  );
}
