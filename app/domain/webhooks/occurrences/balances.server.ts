import { clientPath } from "../../accounts/client-label";
import { formatHours } from "../../basics/format";
import { ANY_SERVICE } from "../../catalog/services";
import { serviceName } from "../../catalog/store.server";
import type { BalanceDetails } from "../../events/details";
import { readFact } from "../../settings/facts.server";
import { siteUrl } from "../../settings/store.server";
import { namedClient } from "./client.server";
import type { Describe } from "./occurrence";

export const describeLowBalance: Describe = async (reader, { clientId, details }) => {
  const { expiredAt, ...balance } = details as BalanceDetails;
  // A restored site expires again the hours that had expired since its backup.
  const restore = await readFact(reader, "lastRestore");
  if (expiredAt && restore && expiredAt < restore.restoredAt) return null;
  const client = await namedClient(reader, clientId);
  if (!client) return null;

  const { service, minutesLeft } = balance;
  const scope = service === ANY_SERVICE ? "" : ` for ${serviceName(service)}`;
  return {
    data: { ...client.data, ...balance, url: siteUrl(clientPath(client.data.clientId)) },
    summary: `Balance low: ${client.name} has ${formatHours(minutesLeft)} left${scope}`,
    about: client.about,
  };
};
