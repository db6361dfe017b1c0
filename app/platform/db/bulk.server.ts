import { randomUUID } from "node:crypto";
import { setImmediate as nextTurn } from "node:timers/promises";
import { storedDate } from "~/internals/prisma/stored-date";
import { now } from "../clock";
import type { Prisma, Tx } from "./client.server";

type NewRow<Model extends Prisma.ModelName> = Extract<
  Prisma.TypeMap["model"][Model]["operations"]["createMany"]["args"]["data"],
  unknown[]
>[number];

/** A version 7 UUID, like those that Prisma gives, for rows that others must refer to. */
export function newId(): string {
  const time = now().getTime().toString(16).padStart(12, "0");
  return `${time.slice(0, 8)}-${time.slice(8)}-7${randomUUID().slice(15)}`;
}

function storable(value: unknown): unknown {
  return value instanceof Date ? storedDate(value) : value;
}

/**
 * Like `createMany`, but SQLite unpacks the rows from JSON, which holds the write lock for far less
 * time. There must be at least one row, and all must have the same fields,
 * the id among them unless that is a counter.
 */
export async function insertRows<Model extends Prisma.ModelName>(
  tx: Tx,
  model: Model,
  rows: NewRow<Model>[],
): Promise<void> {
  const records = rows as Record<string, unknown>[];
  const columns = Object.keys(records[0] ?? {});
  const names = columns.map((column) => `"${column}"`);
  const values = columns.map((_, index) => `value ->> ${index}`);
  const sql = `INSERT INTO "${model}" (${names.join()}) SELECT ${values.join()} FROM json_each(?)`;
  const table = records.map((record) => columns.map((column) => storable(record[column])));
  await tx.$executeRawUnsafe(sql, JSON.stringify(table));
  // Requests that need no database are answered between statements.
  await nextTurn();
}
