import fs from "node:fs/promises";
import { DAY_MS, fromNow, isPostdated, isWithinLast, MINUTE_MS } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { DISK_RESERVE_BYTES, freeDiskBytes } from "~/platform/disk.server";
import { env } from "~/platform/env.server";
import { errorMessage } from "~/platform/log.server";
import { type JobStatus, jobStatuses } from "~/platform/worker.server";
import { lastBackup, storedBackups } from "../../backups/stored.server";
import { formatBytes, formatCount, formatInstant } from "../../basics/format";
import { mailPause } from "../../mail/pause.server";
import { pingDatabase } from "../ping.server";
import { failing, type Finding, ok, warning } from "./check";
import { databaseBytes } from "./database.server";

const MIN_FREE_BYTES = 100 * 1024 ** 2;
/** How late a job may be before it counts as stuck. A batch of mail can take minutes. */
const JOB_GRACE_MS = 15 * MINUTE_MS;
const BACKUP_MAX_AGE_MS = 2 * DAY_MS;

export async function checkDatabase(): Promise<Finding> {
  try {
    await pingDatabase();
    return ok("Answers queries.");
  } catch (error) {
    return failing(
      errorMessage(error),
      "Restart the server. If that does not help, restore the last backup.",
    );
  }
}

interface DiskUse {
  free: number;
  database: number;
  attachments: number;
}

export function judgeDisk({ free, database, attachments }: DiskUse): Finding {
  const detail = `${formatBytes(free)} free. The database takes ${formatBytes(database)}, and attachments ${formatBytes(attachments)}.`;
  const remedy = "Enlarge the volume that holds DATA_DIR, or move old backups off it.";
  if (free < MIN_FREE_BYTES) return failing(`Only ${detail}`, remedy);
  if (free < DISK_RESERVE_BYTES) return warning(`${detail} Uploads are being refused.`, remedy);
  // A backup copies the database, and then packs that copy with the attachments.
  if (free < MIN_FREE_BYTES + 2 * database + attachments) {
    return warning(`${detail} The next backup may not fit.`, remedy);
  }
  return ok(detail);
}

export async function checkDisk(): Promise<Finding> {
  try {
    await fs.access(env().DATA_DIR, fs.constants.W_OK);
    const { _sum } = await db.attachment.aggregate({ _sum: { sizeBytes: true } });
    const mail = await db.incomingMail.aggregate({ _sum: { originalBytes: true } });
    const attachments = (_sum.sizeBytes ?? 0) + (mail._sum.originalBytes ?? 0);
    return judgeDisk({ free: await freeDiskBytes(), database: databaseBytes(), attachments });
  } catch (error) {
    return failing(errorMessage(error), "Make sure that DATA_DIR is mounted and can be written.");
  }
}

function isStuck({ lastSeenAt, everyMs }: JobStatus): boolean {
  return lastSeenAt < fromNow(-everyMs - JOB_GRACE_MS);
}

export function checkWorker(): Finding {
  const jobs = jobStatuses();
  if (jobs.length === 0) return failing("Not running.", "Restart the server.");

  const stuck = jobs.filter(isStuck).map(({ name }) => name);
  if (stuck.length > 0) return failing(`Stuck: ${stuck.join(", ")}.`, "Restart the server.");

  const errors = jobs.flatMap(({ name, lastError }) => (lastError ? `${name}: ${lastError}` : []));
  if (errors.length > 0) {
    return failing(
      `The last run failed. ${errors.join("; ")}`,
      "Mend the cause, which the server's log gives in full. Jobs try again by themselves.",
    );
  }
  return ok(`${formatCount(jobs.length, "job")} running on time.`);
}

/** A server that takes the connection and the password may still refuse every mail. */
export function checkMailPause(): Finding | null {
  const pause = mailPause();
  if (!pause) return null;
  return failing(
    `Sending is paused. ${pause.reason}`,
    "Check SMTP_URL, MAIL_FROM and your mail provider's limits. Waiting mail goes out once it works.",
  );
}

function postdatedNote(): string {
  const count = storedBackups().filter(({ createdAt }) => isPostdated(createdAt)).length;
  if (count === 0) return "";
  return ` Not counted: ${formatCount(count, "backup")} dated in the future. The server's clock is or was wrong.`;
}

export function checkBackup(timeZone: string): Finding {
  const backup = lastBackup();
  const note = postdatedNote();
  const remedy = "Make one under Backups, and check that the job worker is running.";
  if (!backup) return warning(note.trim() || "None has been made yet.", remedy);
  const detail = `Made ${formatInstant(backup.createdAt, timeZone)}.`;
  if (isWithinLast(BACKUP_MAX_AGE_MS, backup.createdAt)) return ok(`${detail}${note}`);
  return warning(`${detail} That is over two days ago.${note}`, remedy);
}
