/** Finds this site's clients by what another tool, or an owner, calls them. */
import { setImmediate as nextTurn } from "node:timers/promises";
import { db } from "~/platform/db/client.server";
import { canonicalAddress } from "~/platform/email-address";
import { foldText } from "~/platform/fold-text";
import { fullName } from "../../basics/format";
import { type Batch, inBatches } from "../export/table.server";

/** The ids of the clients that a name or an address may mean. */
export type Directory = (text: string) => string[];

const LEGAL_FORM = / (?:AB|AG|BV|CO|CORP|CORPORATION|GMBH|INC|LIMITED|LLC|LLP|LTD|PLC|PTY|SA)$/;

/** A name without its case, accents, punctuation and spaces. */
export function nameKey(name: string): string {
  return foldText(name).replace(/\s/g, "");
}

function looseKey(name: string): string {
  return nameKey(foldText(name).replace(LEGAL_FORM, ""));
}

class Index {
  private readonly ids = new Map<string, Set<string>>();

  constructor(private readonly keyOf: (text: string) => string | null) {}

  add(clientId: string, ...texts: (string | null)[]): void {
    for (const text of texts) {
      const key = text && this.keyOf(text);
      if (key) this.ids.set(key, (this.ids.get(key) ?? new Set<string>()).add(clientId));
    }
  }

  find(text: string): string[] {
    return [...(this.ids.get(this.keyOf(text) ?? "") ?? [])];
  }
}

export async function loadDirectory(): Promise<Directory> {
  const addresses = new Index(canonicalAddress);
  const ownNames = new Index(nameKey);
  const otherNames = new Index(nameKey);
  const looseNames = new Index(looseKey);

  const everyone = inBatches((batch: Batch) =>
    db.user.findMany({
      ...batch,
      where: { ...batch.where, anonymisedAt: null },
      select: {
        id: true,
        email: true,
        firstName: true,
        lastName: true,
        company: true,
        client: { select: { id: true, name: true, billingName: true } },
      },
    }),
  );
  for await (const people of everyone) {
    for (const { client, email, company, ...person } of people) {
      addresses.add(client.id, email);
      ownNames.add(client.id, client.name);
      otherNames.add(client.id, client.billingName, company, fullName(person));
      looseNames.add(client.id, client.name, client.billingName, company);
    }
    await nextTurn();
  }

  return (text) => {
    const indexes = text.includes("@") ? [addresses] : [ownNames, otherNames, looseNames];
    return indexes.map((index) => index.find(text)).find((ids) => ids.length > 0) ?? [];
  };
}
