/** A service as a page knows it. */
export interface NamedService {
  /** Such as `web-development`. */
  id: string;
  name: string;
}

/** An id that is not among the services stands for its own name. */
export function nameAmong(services: readonly NamedService[], id: string): string {
  return services.find((service) => service.id === id)?.name ?? id;
}

export function idsOf(rows: readonly { id: string }[]): string[] {
  return rows.map(({ id }) => id);
}

/** Services or products as the options of a select. */
export function optionsOf(rows: readonly NamedService[]): { value: string; label: string }[] {
  return rows.map(({ id, name }) => ({ value: id, label: name }));
}
