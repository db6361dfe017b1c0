import { type ReactNode, useEffect, useRef, useState } from "react";
import { Button } from "./button";
import { FormActions } from "./form";

interface SubmitWhenProps {
  /** Whether the form, as it stands, is worth sending. */
  isReady: (values: FormData) => boolean;
  variant?: "primary" | "secondary";
  busyLabel: string;
  children: ReactNode;
  /** Further actions, such as Cancel. */
  beside?: ReactNode;
}

/** A submit button that script disables until its form is ready. Without script it is always on. */
export function SubmitWhen({ isReady, beside, ...button }: SubmitWhenProps): ReactNode {
  const anchor = useRef<HTMLDivElement>(null);
  const [isDisabled, setDisabled] = useState(false);

  // After every render too, since the page's data can change what counts as ready.
  useEffect(() => {
    const form = anchor.current?.closest("form");
    if (!form) return;
    const check = (): void => setDisabled(!isReady(new FormData(form)));
    check();
    // On the window, so that React has dealt with the event first.
    window.addEventListener("input", check);
    window.addEventListener("change", check);
    return () => {
      window.removeEventListener("input", check);
      window.removeEventListener("change", check);
    };
  });

  return (
    <div ref={anchor} className="col-span-full">
      <FormActions>
        <Button {...button} disabled={isDisabled} />
        {beside}
      </FormActions>
    </div>
  );
}
