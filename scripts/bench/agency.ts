import { hashNewPassword, storePassword } from "~/domain/accounts/passwords.server";
import { indexForSearch } from "~/domain/search/indexing.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { db, transact } from "~/platform/db/client.server";
import { seedAgency, seededId } from "../../sandbox/samples/agency";
import { makeAdmin, PASSWORD } from "../../sandbox/samples/factories";
import { HttpClient } from "../../sandbox/site/http";
import { type Site, startSite } from "../../sandbox/site/site";
import { progress } from "./report";

export interface Agency {
  site: Site;
  client: HttpClient;
  admin: HttpClient;
}

interface Extras {
  env?: Record<string, string>;
  /** Adds to the seeded data. */
  prepare?: () => Promise<void>;
}

const ADMIN = { email: "admin@example.com" };
export const CLIENT = { email: "client0@example.com" };

/** The production build, serving `scale` times the data of a usual agency. */
export async function startAgency(scale: number, extras: Extras = {}): Promise<Agency> {
  async function prepare(): Promise<void> {
    progress(`Seeding ${scale} times a usual agency`);
    seedAgency({ clients: 1000 * scale, orders: 10_000 * scale, tickets: 5000 * scale });
    while (await indexForSearch());
    const [problem] = await checkIntegrity();
    if (problem) throw new Error(`The seeded books are not sound: ${problem}`);
    const passwordHash = await hashNewPassword(PASSWORD);
    await transact((tx) => storePassword(tx, seededId("user", 0), passwordHash));
    await makeAdmin(ADMIN);
    await extras.prepare?.();
    progress(`Seeded ${await db.ledgerEntry.count()} ledger entries`);
  }

  const site = await startSite({ prepare, env: extras.env });
  return {
    site,
    client: await HttpClient.signedIn(site, CLIENT),
    admin: await HttpClient.signedIn(site, ADMIN),
  };
}
