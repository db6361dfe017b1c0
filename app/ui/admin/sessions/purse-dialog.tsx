import { useLocation } from "@remix-run/react";
import type { ReactNode } from "react";
import { withAnyService } from "~/domain/catalog/services";
import type { PurseChoices } from "~/web/pages/client-picker.server";
import { backParam } from "~/web/shared/urls";
import { useActiveServices } from "../../hooks/use-services";
import { Button } from "../../kit/button";
import { CancelLink, Dialog } from "../../kit/dialog";
import { type FailureToast, FormActions } from "../../kit/form";
import { Notice } from "../../kit/notice";
import { ServiceField } from "../../kit/service-field";
import { ClientForm } from "../clients/client-picker";

interface PurseDialogProps extends FailureToast {
  title: string;
  description: string;
  choices: PurseChoices;
  /** For hours. Work is always for one service. */
  offersAnyService?: boolean;
  submitLabel: string;
  busyLabel: string;
  /** The fields after the service. */
  children: ReactNode;
}

/** Asks whose balance, and for which service. */
export function PurseDialog(props: PurseDialogProps): ReactNode {
  const { title, description, choices, failureText, submitLabel, busyLabel, children } = props;
  const active = useActiveServices();
  const services = props.offersAnyService && active.length > 1 ? withAnyService(active) : active;
  const closeTo = backParam(useLocation());
  return (
    <Dialog title={title} description={description} closeTo={closeTo}>
      <ClientForm choices={choices.clients} failureText={failureText}>
        {choices.isTest && (
          <Notice tone="orange" title="Test mode is on">
            This will be marked as a test, and kept apart from real hours and money.
          </Notice>
        )}
        <ServiceField services={services} />
        {children}
        <FormActions>
          <Button busyLabel={busyLabel}>{submitLabel}</Button>
          <CancelLink closeTo={closeTo} />
        </FormActions>
      </ClientForm>
    </Dialog>
  );
}
