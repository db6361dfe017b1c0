/** A client whose order a merge has moved. Reports of earlier days still show the order under it. */
export interface FormerClient {
  clientId: string;
  until: string;
}

export interface OrderOwners {
  clientId: string;
  /** Oldest first. */
  formerClients: FormerClient[] | null;
}

/** Whose an order was at an instant, which is given in milliseconds. */
export function clientAt({ clientId, formerClients }: OrderOwners, at: number): string {
  return formerClients?.find(({ until }) => at < Date.parse(until))?.clientId ?? clientId;
}
