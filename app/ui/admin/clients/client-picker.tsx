import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import type { ClientChoices } from "~/domain/clients/choices.server";
import { useStaffCan } from "../../hooks/use-can";
import { Form, type FormProps } from "../../kit/form";
import { useFormState } from "../../kit/form-state";
import { ClientSearch } from "./client-search";

/** Says when the list is empty or cut short, also to a screen reader. */
export function SearchOutcome({
  choices: { search, options, hasMore, areRecent },
}: {
  choices: ClientChoices;
}): ReactNode {
  const offersToAdd = useStaffCan()("clients.manage") && options.length === 0;
  const none = search ? `No client matches “${search}”.` : "There is no client to choose yet.";
  const more = search
    ? "More clients match. Type more to narrow them down."
    : "These are the newest. Search for any other.";
  const outcome = options.length === 0 ? none : hasMore && more;
  return (
    <p role="status" className="text-sm text-muted empty:hidden">
      {areRecent ? "These are the last that you worked for. Search for any other." : outcome}
      {offersToAdd && (
        <Link to="/admin/clients/new" className="link ml-1">
          Add a client
        </Link>
      )}
    </p>
  );
}

interface ClientOptionsProps {
  choices: ClientChoices;
  /** A line about a client that shows while it is chosen. */
  detailOf?: (clientId: string) => string;
}

export function ClientOptions({ choices, detailOf }: ClientOptionsProps): ReactNode {
  const { idPrefix, values } = useFormState();
  const isOffered = choices.options.some(({ value }) => value === values?.client);
  const chosen = isOffered ? values?.client : choices.chosen;
  return (
    <fieldset id={`${idPrefix}client`} className="grid min-w-0 gap-1.5">
      <legend className="sr-only">Client</legend>
      {choices.options.map(({ value, clientId, label, note }) => (
        <label
          // Another search starts the choice afresh.
          key={`${choices.search} ${value}`}
          className="group flex min-w-0 items-center gap-3 rounded-control border px-3 py-2 text-sm has-checked:border-ink has-checked:bg-brand-soft"
        >
          <input
            type="radio"
            name="client"
            value={value}
            defaultChecked={value === chosen}
            className="size-5 shrink-0 accent-brand"
          />
          <span className="min-w-0 wrap-anywhere text-muted">
            <b className="mr-1 font-semibold text-ink">{label}</b> {note}
            {detailOf && (
              <span className="hidden text-ink group-has-checked:block">{detailOf(clientId)}</span>
            )}
          </span>
        </label>
      ))}
      <SearchOutcome choices={choices} />
    </fieldset>
  );
}

/** A form that begins by asking for a client, and posts it as `client`. */
export function ClientForm({
  choices,
  children,
  ...form
}: FormProps & { choices: ClientChoices }): ReactNode {
  return (
    <>
      <ClientSearch label="Find a Client" search={choices.search} className="mb-3" />
      <Form {...form}>
        <ClientOptions choices={choices} />
        {children}
      </Form>
    </>
  );
}
