import { useLocation } from "@remix-run/react";
import type { ReactNode } from "react";
import { optionsOf } from "~/domain/catalog/services";
import type { PurseChoices } from "~/web/pages/client-picker.server";
import { backParam } from "~/web/shared/urls";
import { useActiveServices } from "../../hooks/use-services";
import { Button } from "../../kit/button";
import { CancelLink, Dialog } from "../../kit/dialog";
import { SelectField } from "../../kit/field";
import { type FailureToast, FormActions } from "../../kit/form";
import { Notice } from "../../kit/notice";
import { ClientForm } from "../clients/client-picker";

interface PurseDialogProps extends FailureToast {
  title: string;
  description: string;
  choices: PurseChoices;
  submitLabel: string;
  busyLabel: string;
  /** The fields after the service. */
  children: ReactNode;
}

/** Asks whose balance, and for which service. */
export function PurseDialog(props: PurseDialogProps): ReactNode {
  const { title, description, choices, failureText, submitLabel, busyLabel, children } = props;
  const services = useActiveServices();
  const closeTo = backParam(useLocation());
  return (
    <Dialog title={title} description={description} closeTo={closeTo}>
      <ClientForm choices={choices.clients} failureText={failureText}>
        {choices.isTest && (
          <Notice tone="orange" title="Test mode is on">
            This will be marked as a test, and kept apart from real hours and money.
          </Notice>
        )}
        <SelectField
          name="service"
          label="Service"
          placeholder="Select a service"
          options={optionsOf(services)}
        />
        {children}
        <FormActions>
          <Button busyLabel={busyLabel}>{submitLabel}</Button>
          <CancelLink closeTo={closeTo} />
        </FormActions>
      </ClientForm>
    </Dialog>
  );
}
