import fs from "node:fs";
import path from "node:path";
import { hashNewPassword, storePassword } from "~/domain/accounts/passwords.server";
import { storeBackup } from "~/domain/backups/create.server";
import { indexForSearch } from "~/domain/search/indexing.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { closeData, openData } from "~/domain/system/open-data.server";
import { now } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import { env } from "~/platform/env.server";
import { seedAgency, seedDeskWork, seededId, seedJournals } from "../../sandbox/samples/agency";
import { seedCodes } from "../../sandbox/samples/discounts";
import { PASSWORD } from "../../sandbox/samples/factories";
import { seedInvoices } from "../../sandbox/samples/invoices";
import { seedHeldMail, seedWebhookMessages } from "../../sandbox/samples/messages";
import { seedQuotes } from "../../sandbox/samples/quotes";
import { seedRetainers } from "../../sandbox/samples/retainers";
import { seedStaff } from "../../sandbox/samples/staff";
import { progress } from "./report";

const STAFF_COUNT = 20;

async function seed(scale: number): Promise<void> {
  progress(`Seeding ${scale} times a usual agency`);
  const [clients, days] = [1000 * scale, 365 * scale];
  const staff = await seedStaff(STAFF_COUNT);
  seedAgency({ clients, orders: 10_000 * scale, tickets: 5000 * scale, staff });
  progress("Adding invoices, quotes, work and retainers");
  await seedInvoices({ clients: 50, days });
  await seedQuotes(clients);
  const staffIds = staff.map(({ staffId }) => staffId);
  seedDeskWork(staffIds, { clients: 8, days });
  await seedRetainers(50 * scale);
  await seedCodes(50 * scale);
  seedHeldMail(50 * scale);
  seedWebhookMessages(500 * scale);
  const passwordHash = await hashNewPassword(PASSWORD);
  await transact((tx) => storePassword(tx, seededId("user", 0), passwordHash));

  progress("Filling the journals");
  await seedJournals();
  progress("Indexing for search");
  while (await indexForSearch());
  progress("Checking the books");
  const [problem] = await checkIntegrity();
  if (problem) throw new Error(`The seeded books are not sound: ${problem}`);
  // Otherwise the server would make it while it is being measured.
  await storeBackup("daily");
  progress(`Seeded ${await db.ledgerEntry.count()} ledger entries`);
}

/** `target` appears only once it is whole. */
function copyFolder(source: string, target: string): void {
  const partial = `${target}.partial`;
  fs.cpSync(source, partial, { recursive: true });
  fs.rmSync(target, { recursive: true, force: true });
  fs.renameSync(partial, target);
}

/**
 * Fills this process's data folder with `scale` times the data of a usual agency. A copy in
 * `keepIn` serves for the rest of the day, since pages show what is recent.
 */
export async function fillDataFolder(scale: number, keepIn?: string): Promise<void> {
  if (!keepIn) return seed(scale);
  const kept = path.resolve(keepIn, `${now().toISOString().slice(0, 10)}-x${scale}`);
  const isKept = fs.existsSync(kept);
  if (!isKept) await seed(scale);

  progress(`Copying the data ${isKept ? "from" : "to"} ${kept}`);
  await closeData();
  if (isKept) copyFolder(kept, env().DATA_DIR);
  else copyFolder(env().DATA_DIR, kept);
  await openData();
  // A migration may have left rows to index, which would weigh on the server's memory.
  while (await indexForSearch());
}
