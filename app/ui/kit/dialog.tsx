import { Link, useLocation, useNavigate } from "@remix-run/react";
import clsx from "clsx";
import { X } from "lucide-react";
import { type ReactNode, useEffect, useId, useRef } from "react";
import { useHydrated } from "../hooks/use-hydrated";
import { Button, ButtonLink } from "./button";
import { type FailureToast, Form, FormActions } from "./form";
import { useFormState } from "./form-state";
import { useToaster } from "./toast";

const WIDTHS = { sm: "max-w-md", md: "max-w-xl", lg: "max-w-3xl" };

export const CLOSE_BUTTON_CLASS =
  "-m-2 grid size-10 shrink-0 place-items-center rounded-full text-muted hover:bg-sand hover:text-ink";

interface DialogProps {
  title: string;
  description?: ReactNode;
  size?: keyof typeof WIDTHS;
  children: ReactNode;
}

/** Focusing a field further down would scroll the title away. */
function firstFieldInView(dialog: HTMLElement): HTMLElement | undefined {
  const field = dialog.querySelector<HTMLElement>(".control:read-write");
  const bottomOf = (element: HTMLElement): number => element.getBoundingClientRect().bottom;
  return field && bottomOf(field) <= bottomOf(dialog) ? field : undefined;
}

/** Open in the HTML as it arrives; script upgrades it to a modal that holds the focus. */
export function Modal(
  props: DialogProps & { closeButton: ReactNode; onClose: () => void },
): ReactNode {
  const { title, description, size = "md", closeButton, onClose, children } = props;
  const element = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const isHydrated = useHydrated();
  const { setHost } = useToaster();

  useEffect(() => {
    const dialog = element.current;
    if (!dialog) return;
    const focused = document.activeElement as HTMLElement | null;
    // Somebody may have begun to type before the script arrived.
    const wasInside = focused !== dialog && dialog.contains(focused);
    dialog.removeAttribute("open");
    dialog.showModal();
    (wasInside ? focused : firstFieldInView(dialog))?.focus();
    setHost(dialog);
    return () => {
      setHost(null);
      dialog.close();
      if (!wasInside) focused?.focus({ preventScroll: true });
    };
  }, [setHost]);

  return (
    <>
      {!isHydrated && <div className="fixed inset-0 z-50 bg-ink/60" />}
      <dialog
        ref={element}
        open
        // eslint-disable-next-line jsx-a11y/no-autofocus -- without script, nothing else brings the keyboard in
        autoFocus={!isHydrated}
        tabIndex={-1}
        aria-labelledby={titleId}
        onCancel={(event) => {
          // A file chooser that is dismissed fires `cancel` too.
          if (event.target !== event.currentTarget) return;
          event.preventDefault();
          onClose();
        }}
        className={clsx(
          "fixed inset-0 z-50 m-auto max-h-[calc(100dvh-1.5rem)] w-[calc(100%-1.5rem)] overflow-y-auto overscroll-contain",
          "rounded-card bg-white p-5 text-ink shadow-float outline-none [--focus-ring:var(--color-brand)] backdrop:bg-ink/60 sm:p-7",
          WIDTHS[size],
        )}
      >
        <div className="mb-5 flex items-start justify-between gap-4">
          <div className="min-w-0">
            <h2 id={titleId} className="text-2xl">
              {title}
            </h2>
            {description && <p className="mt-1 text-muted">{description}</p>}
          </div>
          {closeButton}
        </div>
        {children}
      </dialog>
    </>
  );
}

/** The page that a dialog route sits on, with its search, filters and page number. */
function useCloseTarget(closeTo: string | undefined): string {
  const { search } = useLocation();
  return closeTo ?? `..${search}`;
}

/** A dialog that is a nested route with its own URL. Closing it goes to the parent route. */
export function Dialog({ closeTo, ...dialog }: DialogProps & { closeTo?: string }): ReactNode {
  const navigate = useNavigate();
  const target = useCloseTarget(closeTo);
  return (
    <Modal
      {...dialog}
      onClose={() => navigate(target, { preventScrollReset: true })}
      closeButton={
        <Link to={target} preventScrollReset aria-label="Close" className={CLOSE_BUTTON_CLASS}>
          <X className="size-5" />
        </Link>
      }
    />
  );
}

/** A link to a dialog route. It keeps the page's query string and scroll position. */
export function DialogLink({
  to,
  ...link
}: Parameters<typeof ButtonLink>[0] & { to: string }): ReactNode {
  const { search } = useLocation();
  return <ButtonLink size="sm" variant="secondary" preventScrollReset {...link} to={to + search} />;
}

export function CancelLink({
  closeTo,
  children = "Cancel",
}: {
  closeTo?: string;
  children?: string;
}): ReactNode {
  return (
    <ButtonLink
      to={useCloseTarget(closeTo)}
      variant="secondary"
      preventScrollReset
      onClick={useFormState().forgetDraft}
    >
      {children}
    </ButtonLink>
  );
}

/** The buttons that end a dialog which edits something. */
export function SaveActions(): ReactNode {
  return (
    <FormActions>
      <Button busyLabel="Saving...">Save Changes</Button>
      <CancelLink />
    </FormActions>
  );
}

interface ConfirmDialogProps extends FailureToast {
  title: string;
  question: string;
  confirmLabel: string;
  /** "danger" by default. "primary" is for a step that takes nothing away. */
  variant?: "danger" | "primary";
  busyLabel?: string;
  cancelLabel?: string;
  closeTo?: string;
  /** More to read or fill in before confirming. */
  children?: ReactNode;
}

/** A dialog route that asks before its action does something that cannot be undone. */
export function ConfirmDialog(props: ConfirmDialogProps): ReactNode {
  return (
    <Dialog title={props.title} size="sm" closeTo={props.closeTo}>
      <Form failureTitle={props.failureTitle} failureText={props.failureText}>
        <p>{props.question}</p>
        {props.children}
        <FormActions>
          <Button variant={props.variant ?? "danger"} busyLabel={props.busyLabel}>
            {props.confirmLabel}
          </Button>
          <CancelLink closeTo={props.closeTo}>{props.cancelLabel}</CancelLink>
        </FormActions>
      </Form>
    </Dialog>
  );
}
