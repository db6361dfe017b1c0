import { Form as RemixForm, useNavigation } from "@remix-run/react";
import { type FormEvent, type ReactNode, useEffect, useId, useRef, useState } from "react";
import type { FormFailure, FormValues } from "~/web/shared/messages";
import { followSubmission } from "../connection/guard-routes";
import { HeldNotice } from "../connection/held-notice";
import { useOptionalRoot } from "../hooks/use-root";
import { useAnyFormFailure } from "../hooks/use-router-state";
import { Button, type ButtonLook } from "./button";
import { type Draft, hasLostFiles } from "./drafts";
import { ErrorSummary } from "./error-summary";
import { FormStateContext } from "./form-state";
import { Notice } from "./notice";
import { useToaster } from "./toast";
import { useDraft } from "./use-draft";

type HiddenValues = Record<string, string | number | null | undefined>;

export function HiddenFields({ values }: { values: HiddenValues }): ReactNode {
  return Object.entries(values).map(
    ([name, value]) =>
      value != null && <input key={name} type="hidden" name={name} value={value} />,
  );
}

/** The toast for a form that the server did not answer. When it does answer, it words its own. */
export interface FailureToast {
  /** "Error" by default. */
  failureTitle?: string;
  /** Such as "Failed to send reply". A submit button's `data-failure-text` comes before it. */
  failureText?: string;
}

export interface FormProps extends FailureToast {
  /** Names the handler in a route that has several forms. */
  intent?: string;
  /** Tells apart forms on one page that share an intent, as in the rows of a table. */
  name?: string;
  /** The current route by default, which is where a failure can be shown without script. */
  action?: string;
  hidden?: HiddenValues;
  /** What the fields start from, in place of their own defaults. */
  defaults?: FormValues;
  acceptsFiles?: boolean;
  resetOnSuccess?: boolean;
  onInput?: () => void;
  onSuccess?: () => void;
  /** A download needs the browser's own submission. */
  reloadDocument?: boolean;
  keepScroll?: boolean;
  /** The next page takes the place of this one in the history, so Back passes over it. */
  replace?: boolean;
  /** Off for a lone button, whose failure the toast reports. */
  showsErrors?: boolean;
  className?: string;
  children: ReactNode;
}

const DOUBLE_CLICK_MS = 500;

interface Submission {
  isBusy: boolean;
  failure: FormFailure | undefined;
  /** Also true of a double click's second half, which can come before the router has begun. */
  isRepeat: () => boolean;
  begin: () => void;
  /** Ends a submission that the server did not answer. */
  abandon: (message: string) => void;
}

/** Tracks one form's submission, and keeps its failure when the page's data is reloaded. */
function useSubmission(formId: string, onSuccess: () => void): Submission {
  const isNavigating = useNavigation().state !== "idle";
  const anyFailure = useAnyFormFailure();
  const latest = anyFailure?.formId === formId ? anyFailure : undefined;
  const [kept, setKept] = useState(latest);
  const [phase, setPhase] = useState<"idle" | "starting" | "sent">("idle");
  const begunAt = useRef(-Infinity);

  useEffect(() => {
    // By the latest phase: offline, the submission can be abandoned before this effect runs.
    if (isNavigating)
      setPhase((latestPhase) => (latestPhase === "starting" ? "sent" : latestPhase));
    if (phase !== "sent" || isNavigating) return;
    begunAt.current = -Infinity;
    setPhase("idle");
    setKept(latest);
    if (!anyFailure) onSuccess();
  }, [phase, isNavigating, latest, anyFailure, onSuccess]);

  const failure = latest ?? kept;
  const isBusy = phase !== "idle" && isNavigating;
  return {
    isBusy,
    failure,
    isRepeat: () => isBusy || performance.now() - begunAt.current < DOUBLE_CLICK_MS,
    begin() {
      begunAt.current = performance.now();
      setPhase("starting");
    },
    abandon(message) {
      begunAt.current = -Infinity;
      setPhase("idle");
      setKept({ ...failure, formId, fieldErrors: {}, message, isUnanswered: true });
    },
  };
}

function RestoredNotice({ draft, onDiscard }: { draft: Draft; onDiscard: () => void }): ReactNode {
  const discard = (
    <Button type="button" variant="ghost" size="sm" onClick={onDiscard}>
      Discard
    </Button>
  );
  return (
    <Notice action={discard}>
      We kept what you typed earlier. {!draft.formKey && "It has not been sent."}{" "}
      {hasLostFiles(draft) && "Please choose its files again."}
    </Notice>
  );
}

/**
 * A POST form that works without script. Its fields show the server's errors and what was typed.
 * With script, the text also outlasts a lost connection and leaving the page.
 */
export function Form(props: FormProps): ReactNode {
  const { intent, name, hidden, showsErrors = true, className = "grid gap-4", children } = props;
  const element = useRef<HTMLFormElement>(null);
  const idPrefix = useId();
  const { show, dismiss } = useToaster();
  const formId = name ?? intent ?? "";
  const draft = useDraft(element, [formId, hidden]);
  const [discardCount, setDiscardCount] = useState(0);
  const pageKey = useOptionalRoot()?.formKey;
  const formKey = draft.retryKey ?? pageKey;
  const { isBusy, failure, isRepeat, begin, abandon } = useSubmission(formId, () => {
    if (props.resetOnSuccess) element.current?.reset();
    props.onSuccess?.();
  });

  function handleSubmit(event: FormEvent): void {
    if (isRepeat()) return event.preventDefault();
    if (props.reloadDocument) return;
    const { submitter } = event.nativeEvent as SubmitEvent;
    const failureText = submitter?.dataset.failureText ?? props.failureText;
    // The toast of the unanswered try would otherwise outlast a retry that has none of its own.
    if (draft.retryKey) dismiss();
    begin();
    followSubmission({
      onAccepted: draft.forget,
      onNotSent(message) {
        draft.noteUnanswered(formKey);
        abandon(message);
        const lead = failureText?.replace(/\.?$/, ". ") ?? "";
        show({ title: props.failureTitle ?? "Error", description: lead + message, tone: "error" });
      },
    });
  }

  function handleInput(event: FormEvent): void {
    draft.noteInput(event);
    props.onInput?.();
  }

  function discardDraft(): void {
    draft.forget();
    setDiscardCount(discardCount + 1);
  }

  const state = {
    idPrefix,
    isBusy,
    isUnanswered: failure?.isUnanswered,
    fieldErrors: failure?.fieldErrors ?? {},
    values: failure?.repopulateFields,
    defaults: props.defaults,
    restored: draft.restored,
    forgetDraft: draft.forget,
  };
  return (
    <RemixForm
      key={discardCount}
      ref={element}
      method="post"
      action={props.action}
      encType={props.acceptsFiles ? "multipart/form-data" : undefined}
      reloadDocument={props.reloadDocument}
      preventScrollReset={props.keepScroll}
      replace={props.replace}
      noValidate
      onInput={handleInput}
      onSubmit={handleSubmit}
      data-unsent={draft.hasText || undefined}
      className={className}
    >
      <FormStateContext.Provider value={state}>
        <HiddenFields values={{ intent, _form: name, formKey, ...hidden }} />
        {showsErrors && <ErrorSummary message={failure?.message} />}
        {draft.hasText && <HeldNotice />}
        {draft.restored && !failure && (
          <RestoredNotice draft={draft.restored} onDiscard={discardDraft} />
        )}
        {children}
      </FormStateContext.Provider>
    </RemixForm>
  );
}

interface ActionButtonProps
  extends ButtonLook, FailureToast, Pick<FormProps, "intent" | "action" | "hidden"> {
  busyLabel?: string;
  disabled?: boolean;
  children: ReactNode;
}

/** A form that is only a button. */
export function ActionButton(props: ActionButtonProps): ReactNode {
  const { intent, action, hidden, failureTitle, failureText, ...button } = props;
  return (
    <Form
      {...{ intent, action, hidden, failureTitle, failureText }}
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
