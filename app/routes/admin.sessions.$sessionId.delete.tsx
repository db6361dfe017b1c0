import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { formatCount } from "~/domain/format";
import { type AdminSession, sessionForAdmin } from "~/domain/sessions/admin-list.server";
import { deleteSession } from "~/domain/sessions/delete.server";
import { ConfirmDialog } from "~/ui/kit/dialog";
import { Notice } from "~/ui/kit/notice";
import { handleForm } from "~/web/forms.server";
import { guard } from "~/web/gate.server";
import { listPath } from "~/web/session-management";
import { redirectWithSuccess } from "~/web/toast.server";

export const loader = guard("admin", async ({ param }) =>
  json(await sessionForAdmin(param("sessionId"))),
);

export const action = guard("admin", (visit) =>
  handleForm(
    visit,
    z.object({}),
    async (_values, { actor }) => {
      await deleteSession({ actor, sessionId: visit.param("sessionId") });
      return redirectWithSuccess(listPath(visit.url, "sessions"), "Session deleted successfully");
    },
    { failureText: "Failed to delete session" },
  ),
);

function consequence({ finishedAt, paysAfterwards, minutes, bill }: AdminSession): string {
  if (bill?.status === "open") return "Its bill stays open until it is paid or cancelled.";
  if (finishedAt)
    return "It leaves the lists. Minutes that it used stay on the client's statement.";
  if (paysAfterwards) return "It is cancelled, and nothing is billed.";
  return `It is cancelled, and its ${formatCount(minutes, "minute")} return to the balance.`;
}

export default function DeleteSession(): ReactNode {
  const session = useLoaderData<typeof loader>();
  return (
    <ConfirmDialog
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
