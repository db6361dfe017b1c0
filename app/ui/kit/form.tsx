import { Form as RemixForm, useNavigation } from "@remix-run/react";
import { type FormEvent, type ReactNode, useEffect, useId, useRef, useState } from "react";
import type { FormFailure } from "~/web/messages";
import { useOptionalRoot } from "../hooks/use-root";
import { useAnyFormFailure } from "../hooks/use-router-state";
import { Button, type ButtonLook } from "./button";
import { ErrorSummary } from "./error-summary";
import { FormStateContext } from "./form-state";

type HiddenValues = Record<string, string | number | null | undefined>;

export function HiddenFields({ values }: { values: HiddenValues }): ReactNode {
  return Object.entries(values).map(
    ([name, value]) =>
      value != null && <input key={name} type="hidden" name={name} value={value} />,
  );
}

interface FormProps {
  /** Names the handler in a route that has several forms. */
  intent?: string;
  /** Tells apart forms on one page that share an intent, as in the rows of a table. */
  name?: string;
  /** The current route by default, which is where a failure can be shown without script. */
  action?: string;
  hidden?: HiddenValues;
  acceptsFiles?: boolean;
  resetOnSuccess?: boolean;
  onSuccess?: () => void;
  /** A download needs the browser's own submission. */
  reloadDocument?: boolean;
  keepScroll?: boolean;
  /** Off for a lone button, whose failure the toast reports. */
  showsErrors?: boolean;
  className?: string;
  children: ReactNode;
}

/** Tracks one form's submission, and keeps its failure when the page's data is reloaded. */
function useSubmission(
  formId: string,
  onSuccess: () => void,
): { isBusy: boolean; failure: FormFailure | undefined; begin: () => void } {
  const isNavigating = useNavigation().state !== "idle";
  const anyFailure = useAnyFormFailure();
  const latest = anyFailure?.formId === formId ? anyFailure : undefined;
  const [kept, setKept] = useState(latest);
  const [phase, setPhase] = useState<"idle" | "starting" | "sent">("idle");

  useEffect(() => {
    if (phase === "starting" && isNavigating) setPhase("sent");
    if (phase !== "sent" || isNavigating) return;
    setPhase("idle");
    setKept(latest);
    if (!anyFailure) onSuccess();
  }, [phase, isNavigating, latest, anyFailure, onSuccess]);

  return {
    isBusy: phase !== "idle" && isNavigating,
    failure: latest ?? kept,
    begin: () => setPhase("starting"),
  };
}

/** A POST form that works without script. Its fields show the server's errors and what was typed. */
export function Form(props: FormProps): ReactNode {
  const { intent, name, hidden, showsErrors = true, className = "grid gap-4", children } = props;
  const element = useRef<HTMLFormElement>(null);
  const idPrefix = useId();
  const formKey = useOptionalRoot()?.formKey;
  const { isBusy, failure, begin } = useSubmission(name ?? intent ?? "", () => {
    if (props.resetOnSuccess) element.current?.reset();
    props.onSuccess?.();
  });

  function handleSubmit(event: FormEvent): void {
    if (isBusy) event.preventDefault();
    else if (!props.reloadDocument) begin();
  }

  const state = {
    idPrefix,
    isBusy,
    fieldErrors: failure?.fieldErrors ?? {},
    values: failure?.repopulateFields,
  };
  return (
    <RemixForm
      ref={element}
      method="post"
      action={props.action}
      encType={props.acceptsFiles ? "multipart/form-data" : undefined}
      reloadDocument={props.reloadDocument}
      preventScrollReset={props.keepScroll}
      noValidate
      onSubmit={handleSubmit}
      className={className}
    >
      <FormStateContext.Provider value={state}>
        <HiddenFields values={{ intent, _form: name, formKey, ...hidden }} />
        {showsErrors && <ErrorSummary message={failure?.message} />}
        {children}
      </FormStateContext.Provider>
    </RemixForm>
  );
}

interface ActionButtonProps extends ButtonLook, Pick<FormProps, "intent" | "action" | "hidden"> {
  busyLabel?: string;
  disabled?: boolean;
  children: ReactNode;
}

/** A form that is only a button. */
export function ActionButton({ intent, action, hidden, ...button }: ActionButtonProps): ReactNode {
  return (
    <Form
      intent={intent}
      action={action}
      hidden={hidden}
      showsErrors={false}
      keepScroll
      className="contents"
    >
      <Button size="sm" variant="secondary" {...button} />
    </Form>
  );
}

/** The row of buttons that ends a form. */
export function FormActions({ children }: { children: ReactNode }): ReactNode {
  return <div className="col-span-full flex flex-wrap items-center gap-3 pt-1">{children}</div>;
}
