/** A service as a page knows it. */
export interface NamedService {
  /** Such as `web-development`. */
  id: string;
  name: string;
}

/**
 * The service of hours that pay for work of every kind. Its row is there for lots and order lines
 * to name: no work is done under it, and it is not among the catalogue's `services`.
 */
export const ANY_SERVICE = "any";

/** The services, and after them the choice that only hours have. */
export function withAnyService(services: readonly NamedService[]): NamedService[] {
  return [...services, { id: ANY_SERVICE, name: "Any Service" }];
}

/** An id that is not among the services stands for its own name. */
export function nameAmong(services: readonly NamedService[], id: string): string {
  return withAnyService(services).find((service) => service.id === id)?.name ?? id;
}

export function idsOf(rows: readonly { id: string }[]): string[] {
  return rows.map(({ id }) => id);
}

/** Services or products as the options of a select. */
export function optionsOf(rows: readonly NamedService[]): { value: string; label: string }[] {
  return rows.map(({ id, name }) => ({ value: id, label: name }));
}
