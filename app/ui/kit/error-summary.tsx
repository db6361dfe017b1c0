import { type ReactNode, useEffect, useRef } from "react";
import { useFormState } from "./form-state";

/** Lists a form's problems above it, each linked to its field, and takes the focus. */
export function ErrorSummary({ message }: { message?: string }): ReactNode {
  const { idPrefix, fieldErrors, isBusy } = useFormState();
  const summary = useRef<HTMLDivElement>(null);
  const errors = Object.entries(fieldErrors);
  const hasProblems = Boolean(message) || errors.length > 0;

  useEffect(() => {
    if (hasProblems && !isBusy) summary.current?.focus();
  }, [hasProblems, isBusy]);

  if (!hasProblems) return null;
  return (
    <div
      ref={summary}
      role="alert"
      tabIndex={-1}
      // eslint-disable-next-line jsx-a11y/no-autofocus -- without script, this scrolls to the form that failed
      autoFocus
      className="col-span-full rounded-control border border-danger/40 bg-danger-soft px-4 py-3 text-left text-sm text-danger outline-none"
    >
      <p className="font-semibold">{message ?? "There is a problem"}</p>
      {errors.length > 0 && (
        <ul>
          {errors.map(([name, error]) => (
            <li key={name}>
              <a
                href={`#${idPrefix}${name}`}
                className="inline-block py-0.5 underline underline-offset-2"
              >
                {error}
              </a>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
