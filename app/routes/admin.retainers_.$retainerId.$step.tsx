import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { retainerFile, savedRetainer } from "~/domain/retainers/admin-list.server";
import { ChangeDialog, CourseDialog } from "~/ui/admin/retainers/step-dialogs";
import { handleStep, stepParam } from "~/web/pages/retainers.server";
import { guard } from "~/web/request/gate.server";

export const loader = guard("staff:payments.manage", async (visit) => {
  const step = stepParam(visit);
  const retainer = { actor: visit.actor, retainerId: visit.param("retainerId") };
  return json({ step, file: await retainerFile(retainer), saved: await savedRetainer(retainer) });
});

export const action = guard("staff:payments.manage", handleStep);

export default function RetainerStepDialog(): ReactNode {
  const { step, file, saved } = useLoaderData<typeof loader>();
  return step === "change" ? (
    <ChangeDialog file={file} saved={saved} />
  ) : (
    <CourseDialog step={step} file={file} />
  );
}
