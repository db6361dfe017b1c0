import {
  type ChoiceQuery,
  type ClientChoices,
  clientChoices,
} from "~/domain/clients/choices.server";
import { isGlobalTestMode } from "~/domain/settings/store.server";
import type { Visit } from "../request/gate.server";
import { searchParam } from "../shared/urls";

/** The picker's options, by the `find` and `client` of the address. */
export function loadClientChoices(
  { actor, url }: Visit,
  more: Partial<ChoiceQuery> = {},
): Promise<ClientChoices> {
  const search = searchParam(url, "find");
  return clientChoices(actor, { search, clientId: url.searchParams.get("client"), ...more });
}

export interface PurseChoices {
  clients: ClientChoices;
  isTest: boolean;
}

export async function loadPurseChoices(
  visit: Visit,
  more?: Partial<ChoiceQuery>,
): Promise<PurseChoices> {
  return { clients: await loadClientChoices(visit, more), isTest: isGlobalTestMode() };
}
