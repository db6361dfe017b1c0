import { OWNER } from "../../sandbox/samples/staff";
import { HttpClient } from "../../sandbox/site/http";
import { type Site, startSite } from "../../sandbox/site/site";
import { waitUntilQuiet } from "./process";
import { fillDataFolder } from "./seed";

export interface Agency {
  site: Site;
  client: HttpClient;
  admin: HttpClient;
}

interface Extras {
  env?: Record<string, string>;
  /** The folder that holds seeded data between runs. */
  keepIn?: string;
  /** Adds to the seeded data. */
  prepare?: () => Promise<void>;
}

export const CLIENT = { email: "client0@example.com" };

/** The production build, serving `scale` times the data of a usual agency. */
export async function startAgency(scale: number, extras: Extras = {}): Promise<Agency> {
  async function prepare(): Promise<void> {
    await fillDataFolder(scale, extras.keepIn);
    await extras.prepare?.();
  }

  const site = await startSite({ prepare, env: extras.env });
  await waitUntilQuiet(site.server.pid);
  return {
    site,
    client: await HttpClient.signedIn(site, CLIENT),
    admin: await HttpClient.signedIn(site, OWNER),
  };
}
