import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { type SessionDetail, sessionForAdmin } from "~/domain/reports/sessions/admin-list.server";
import { describeOutcome } from "~/domain/sessions/cancel-outcome";
import { deleteSession } from "~/domain/sessions/delete.server";
import { ConfirmDialog } from "~/ui/kit/dialog";
import { Notice } from "~/ui/kit/notice";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { listPath } from "~/web/shared/session-management";

const FAILURE = { failureText: "Failed to delete session" };

export const loader = guard("staff:sessions.run", async ({ actor, param }) =>
  json(await sessionForAdmin(actor, param("sessionId"))),
);

export const action = guard("staff:sessions.run", (visit) =>
  handleForm(
    visit,
    z.object({}),
    async (_values, { actor }) => {
      await deleteSession({ actor, sessionId: visit.param("sessionId") });
      return redirectWithSuccess(listPath(visit.url, "sessions"), "Session deleted successfully");
    },
    FAILURE,
  ),
);

function consequence(session: SessionDetail): string {
  const { finishedAt, paysAfterwards, ifCancelled, bill, isBilled } = session;
  if (bill?.status === "processing")
    return "Its bill stays, and a bank payment for it is on its way.";
  if (bill?.status === "open") return "Its bill stays open until it is paid or cancelled.";
  if (finishedAt && paysAfterwards)
    return isBilled
      ? "It leaves the lists, and its bill stays."
      : "It was never billed, so it is removed.";
  if (session.uncovered.some(({ fate }) => fate === "unbilled")) {
    return "It leaves the lists, but its unbilled time stays to be billed. To undo the work itself, delete it under Time.";
  }
  if (finishedAt)
    return "It leaves the lists. Minutes that it used stay on the client's statement.";
  return `It is cancelled. ${describeOutcome(ifCancelled, "admin")}`;
}

export default function DeleteSession(): ReactNode {
  const session = useLoaderData<typeof loader>();
  return (
    <ConfirmDialog
      {...FAILURE}
      title="Delete Session"
      question="Are you sure you want to delete this session? This action cannot be undone."
      confirmLabel="Delete Session"
      busyLabel="Deleting..."
    >
      <Notice tone="yellow" title={`${session.client.name} · ${session.serviceName}`}>
        {consequence(session)}
      </Notice>
    </ConfirmDialog>
  );
}
