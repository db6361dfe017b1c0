import { useFetcher } from "@remix-run/react";
import { withZod } from "@remix-validated-form/with-zod";
import { type ReactNode, useEffect, useId, useMemo, useState } from "react";
import { useFormContext, ValidatedForm } from "remix-validated-form";
import type { z } from "zod";
import { type FormFailure, isFormFailure } from "~/web/shared/messages";
import { useRoot } from "../hooks/use-root";
import { useAnyFormFailure } from "../hooks/use-router-state";
import { ErrorSummary } from "../kit/error-summary";
import { HiddenFields } from "../kit/form";
import { FormStateContext } from "../kit/form-state";
import { useToaster } from "../kit/toast";

interface FieldsProps {
  failure: FormFailure | undefined;
  isBusy: boolean;
  children: ReactNode;
}

function Fields({ failure, isBusy, children }: FieldsProps): ReactNode {
  const idPrefix = useId();
  const checked = useFormContext().fieldErrors;
  const fieldErrors = Object.keys(checked).length > 0 ? checked : (failure?.fieldErrors ?? {});
  return (
    <FormStateContext.Provider
      value={{ idPrefix, isBusy, fieldErrors, values: failure?.repopulateFields }}
    >
      <ErrorSummary message={failure?.message} />
      {children}
    </FormStateContext.Provider>
  );
}

interface AccountFormProps {
  schema: z.ZodType<object, z.ZodTypeDef, unknown>;
  action: string;
  redirectTo?: string;
  /** For the toast when the server does not answer. */
  failureTitle: string;
  children: ReactNode;
}

/**
 * The sign-in and sign-up forms. Unlike `Form`, they check their fields in the browser first and
 * post without leaving the page, which lets them open over any page as a dialog.
 */
export function AccountForm(props: AccountFormProps): ReactNode {
  const { schema, action, redirectTo, failureTitle, children } = props;
  const fetcher = useFetcher();
  // The page gets a new key after each try, and a retry must carry that of the first.
  const [formKey] = useState(useRoot().formKey);
  const { show } = useToaster();
  const validator = useMemo(() => withZod(schema), [schema]);
  const pageFailure = useAnyFormFailure();
  const fetched = isFormFailure(fetcher.data) ? fetcher.data : undefined;

  useEffect(() => {
    if (fetched?.toast) show(fetched.toast);
    else if (fetched?.isUnanswered) {
      show({ title: failureTitle, description: fetched.message, tone: "error" });
    }
  }, [fetched, failureTitle, show]);

  return (
    <ValidatedForm
      validator={validator}
      fetcher={fetcher}
      method="post"
      action={action}
      noValidate
      disableFocusOnError
      // Keeps the start of maintenance from reloading the page under somebody who is typing.
      onInput={(event) => event.currentTarget.toggleAttribute("data-unsent", true)}
      className="grid gap-4"
    >
      <HiddenFields values={{ formKey, redirectTo }} />
      <Fields failure={fetched ?? pageFailure} isBusy={fetcher.state !== "idle"}>
        {children}
      </Fields>
    </ValidatedForm>
  );
}
