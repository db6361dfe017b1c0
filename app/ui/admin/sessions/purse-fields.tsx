import { type ReactNode, useId } from "react";
import { optionsOf } from "~/domain/catalog/services";
import type { ClientChoices } from "~/domain/ledger/client-purse.server";
import { useActiveServices } from "../../hooks/use-services";
import { SelectField, TextField } from "../../kit/field";
import { Notice } from "../../kit/notice";

/** Asks whose balance, and for which service. */
export function PurseFields({ clients }: { clients: ClientChoices }): ReactNode {
  const listId = useId();
  const services = useActiveServices();
  return (
    <>
      {clients.isTest && (
        <Notice tone="orange" title="Test mode is on">
          This will be marked as a test, and kept apart from real hours and money.
        </Notice>
      )}
      <TextField
        name="email"
        type="email"
        label="Client Email"
        list={listId}
        autoComplete="off"
        defaultValue={clients.chosenEmail}
      />
      <datalist id={listId}>
        {clients.suggestions.map(({ email, name }) => (
          <option key={email} value={email} label={name} />
        ))}
      </datalist>
      <SelectField
        name="service"
        label="Service"
        placeholder="Select a service"
        options={optionsOf(services)}
      />
    </>
  );
}
