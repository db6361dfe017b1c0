import path from "node:path";
import { restoreBackup } from "~/domain/backups/restore.server";
import { formatCount } from "~/domain/basics/format";
import { env } from "~/platform/env.server";
import { showProgress } from "./output";

export async function restore(file: string): Promise<void> {
  const outcome = await restoreBackup(path.resolve(file), showProgress);
  console.log(`Restored the backup of ${outcome.backedUpAt.toISOString()} into ${env().DATA_DIR}.`);
  if (outcome.keptIn) console.log(`What it replaced is in ${outcome.keptIn}.`);
  if (outcome.numbersSkipped > 0) {
    const gap = formatCount(outcome.numbersSkipped, "number");
    console.log(`Invoices and receipts skip ${gap}, so that none issued since then can repeat.`);
  }
  console.log("Start the site. If it uses Stripe, later payments will show at /admin/payments.");
}
