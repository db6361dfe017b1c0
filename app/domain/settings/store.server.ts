import { isDeepStrictEqual } from "node:util";
import { now } from "~/platform/clock";
import { db, type Prisma, type Tx } from "~/platform/db/client.server";
import { Kept } from "~/platform/db/kept.server";
import { env } from "~/platform/env.server";
import type { Principal } from "../access/principal";
import { recordAudit } from "../audit/record.server";
import { applyFormats } from "../basics/formats";
import { DEFAULT_SETTINGS, type Settings } from "./defaults";

export type Section = keyof Settings;

const kept = new Kept<Settings>(DEFAULT_SETTINGS, ({ formats }) => applyFormats(formats));

/** The last known settings. The object is replaced, never altered, when one changes. */
export function settings(): Settings {
  return kept.value;
}

function withDefaults<Name extends Section>(section: Name, stored: unknown): Settings[Name] {
  return { ...DEFAULT_SETTINGS[section], ...(stored as object | undefined) };
}

async function readAllSettings(): Promise<Settings> {
  const rows = await db.setting.findMany();
  const sections = (Object.keys(DEFAULT_SETTINGS) as Section[]).map((section) => [
    section,
    withDefaults(section, rows.find((row) => row.key === section)?.value),
  ]);
  return Object.fromEntries(sections);
}

export function loadSettings(): Promise<void> {
  return kept.refresh(readAllSettings);
}

/** One section as the database holds it now. */
export async function readSettings<Name extends Section>(
  reader: Tx,
  section: Name,
): Promise<Settings[Name]> {
  const row = await reader.setting.findUnique({ where: { key: section } });
  return withDefaults(section, row?.value);
}

/** Stores part of a section with no audit row, for a caller that writes its own. */
export async function storeSettings<Name extends Section>(
  tx: Tx,
  section: Name,
  changes: Partial<Settings[Name]>,
): Promise<{ before: Settings[Name]; after: Settings[Name] }> {
  const before = await readSettings(tx, section);
  const after = { ...before, ...changes };
  const data = { value: after as Prisma.InputJsonObject, updatedAt: now() };
  await tx.setting.upsert({
    where: { key: section },
    create: { key: section, ...data },
    update: data,
  });
  kept.replaceOnCommit((known) => ({ ...known, [section]: after }));
  return { before, after };
}

/** Changes part of a section. It takes effect when the transaction commits. */
export async function changeSettings<Name extends Section>(
  tx: Tx,
  change: { actor: Principal; section: Name; values: Partial<Settings[Name]> },
): Promise<void> {
  const { actor, section, values } = change;
  const { before, after } = await storeSettings(tx, section, values);
  if (!isDeepStrictEqual(before, after)) await auditSettings(tx, { actor, section, before, after });
}

export async function auditSettings(
  tx: Tx,
  change: { actor: Principal; section: string; before: object; after: object },
): Promise<void> {
  const { actor, section, before, after } = change;
  await recordAudit(tx, {
    actor,
    action: "settings.changed",
    summary: `Changed the ${section.replace(/[A-Z]/g, " $&").toLowerCase()} settings`,
    subjectId: section,
    before,
    after,
  });
}

/** The base of every link that leaves the site. Never taken from a request's Host header. */
export function siteUrl(path = ""): string {
  const { APP_URL, HOST, PORT } = env();
  const localHost = HOST === "127.0.0.1" ? HOST : "localhost";
  return `${APP_URL ?? settings().site.url ?? `http://${localHost}:${PORT}`}${path}`;
}

export function isGlobalTestMode(): boolean {
  const { endsAt } = settings().testMode;
  return endsAt !== null && new Date(endsAt) > now();
}

export function timeZoneOf(user: { timeZone: string | null } | null): string {
  return user?.timeZone ?? settings().site.timeZone;
}
