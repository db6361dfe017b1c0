import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { setStaffRole } from "~/domain/accounts/staff-roles.server";
import { setDisabled } from "~/domain/accounts/user-access.server";
import { departAfterHandOver, heirsSchema } from "~/domain/hand-over/depart.server";
import { hasWorkLeft, withHandOver } from "~/domain/hand-over/hand-over";
import { type HandOverPlan, planHandOver } from "~/domain/hand-over/plan.server";
import { HandOverFields } from "~/ui/admin/users/hand-over-fields";
import { Button } from "~/ui/kit/button";
import { CancelLink, Dialog } from "~/ui/kit/dialog";
import { Form, FormActions } from "~/ui/kit/form";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { choiceParam, localPath, withQuery } from "~/web/shared/urls";

const STEPS = ["disable", "remove-admin", "bookkeeper"] as const;

type Step = (typeof STEPS)[number];

interface Words {
  button: string;
  effect: string;
  done: string;
}

const WORDS: Record<Step, Words> = {
  disable: {
    button: "Disable",
    effect: "will be signed out, and cannot be booked or sign in until enabled again.",
    done: "User disabled successfully",
  },
  "remove-admin": {
    button: "Remove from Staff",
    effect: "will lose the admin panel, and cannot be booked any more.",
    done: "Removed from the staff successfully",
  },
  bookkeeper: {
    button: "Make Bookkeeper",
    effect: "will no longer take sessions or tickets.",
    done: "Role changed successfully",
  },
};

function wordsFor(step: Step, { isOwner, heir }: HandOverPlan): Words {
  const words = WORDS[step];
  if (step === "remove-admin" && isOwner)
    return { ...words, done: "Admin privileges removed successfully" };
  // A calendar that has passed to an heir does not come back.
  if (step === "disable" && heir)
    return { ...words, effect: "will be signed out, and cannot sign in until enabled again." };
  return words;
}

/** What follows the hand-over, and the page that asked for it. */
function readRequest(url: URL): { step: Step; back: string } {
  const query = Object.fromEntries(url.searchParams);
  const list = withQuery("/admin/users", { ...query, then: null, back: null });
  return { step: choiceParam(url, "then", STEPS) ?? "disable", back: localPath(query.back, list) };
}

export const loader = guard("staff:users.manage", async ({ actor, url, param }) =>
  json({ plan: await planHandOver({ actor, userId: param("userId") }), ...readRequest(url) }),
);

export const action = guard("staff:users.manage", (visit) =>
  handleForm(visit, heirsSchema, async (heirs, { actor }) => {
    const { step, back } = readRequest(visit.url);
    const change = { actor, userId: visit.param("userId") };
    const { done } = wordsFor(step, await planHandOver(change));
    const outcome = await departAfterHandOver(change, heirs, (departure) =>
      step === "disable"
        ? setDisabled(departure, true)
        : setStaffRole(departure, step === "bookkeeper" ? step : null),
    );
    return redirectWithSuccess(back, withHandOver(done, outcome));
  }),
);

export default function HandOver(): ReactNode {
  const { plan, step, back } = useLoaderData<typeof loader>();
  const { button, effect } = wordsFor(step, plan);
  const asks = hasWorkLeft(plan);
  return (
    <Dialog
      title={asks ? "Hand Over" : button}
      description={`${plan.name} ${effect}`}
      closeTo={back}
    >
      <Form>
        <HandOverFields plan={plan} />
        {!asks && <p>They have no bookings, open tickets, usual clients or timers to hand over.</p>}
        <FormActions>
          <Button variant="danger" busyLabel="Saving...">
            {asks ? `Hand Over and ${button}` : button}
          </Button>
          <CancelLink closeTo={back} />
        </FormActions>
      </Form>
    </Dialog>
  );
}
