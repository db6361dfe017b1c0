import { Form, useNavigation, useSearchParams, useSubmit } from "@remix-run/react";
import clsx from "clsx";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Button } from "../../kit/button";
import { TextField } from "../../kit/field";
import { HiddenFields } from "../../kit/form";

const PAUSE_MS = 250;

interface ClientSearchProps {
  label: string;
  /** The parameter that holds the text. */
  name?: string;
  search: string;
  className?: string;
}

/** Puts its text in the address, for the route's loader. With script it does so at each pause in typing. */
export function ClientSearch({
  label,
  name = "find",
  search,
  className,
}: ClientSearchProps): ReactNode {
  const [params] = useSearchParams();
  const submit = useSubmit();
  const form = useRef<HTMLFormElement>(null);
  const [unsent, setUnsent] = useState<string | null>(null);
  const isIdle = useNavigation().state === "idle";

  useEffect(() => {
    // A search would cancel a form that is being sent, or a link that is being followed.
    if (unsent === null || !isIdle) return;
    const timer = setTimeout(() => {
      setUnsent(null);
      submit(form.current, { replace: true, preventScrollReset: true });
    }, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [unsent, isIdle, submit]);

  // A dialog keeps the page of the list behind it.
  const kept = { ...Object.fromEntries(params), [name]: null, ...(name === "q" && { page: null }) };
  return (
    <Form
      ref={form}
      method="get"
      replace
      preventScrollReset
      className={clsx("flex items-end gap-2", className)}
    >
      <HiddenFields values={kept} />
      <TextField
        name={name}
        type="search"
        label={label}
        placeholder="Name, company or email"
        autoComplete="off"
        defaultValue={search}
        onChange={(event) => setUnsent(event.target.value)}
        className="flex-1"
      />
      <Button variant="secondary">Search</Button>
    </Form>
  );
}
