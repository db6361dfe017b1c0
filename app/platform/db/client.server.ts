import { AsyncLocalStorage } from "node:async_hooks";
import type Database from "better-sqlite3";
import { SerialSqliteAdapter } from "~/internals/prisma/serial-adapter.server";
import { type Prisma, PrismaClient } from "../../../prisma/generated/client";
import { addSearchFunctions, holdsWordSql } from "./text-search.server";

export * from "../../../prisma/generated/client";

/** A transaction. `db` fits too, so a function that only reads can take either. */
export type Tx = Prisma.TransactionClient;

interface TransactionScope {
  isOpen: boolean;
  lastSteps: (() => Promise<void>)[];
  onCommit: (() => void)[];
}

const TRANSACTION_LIMITS = { maxWait: 60_000, timeout: 300_000 };

const PRAGMAS = `
  PRAGMA busy_timeout = 5000;
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = FULL;
  PRAGMA foreign_keys = ON;
`;

const scopes = new AsyncLocalStorage<TransactionScope>();
let client: PrismaClient | undefined;
let dataVersion: Database.Statement<[], number> | undefined;

function prepare(database: Database.Database): void {
  database.exec(PRAGMAS);
  addSearchFunctions(database);
  dataVersion = database.prepare<[], number>("PRAGMA data_version").pluck();
}

/** Changes whenever another connection has committed. Undefined while the database cannot be read. */
export function outsideWriteMark(): number | undefined {
  try {
    return dataVersion?.get();
  } catch {
    return undefined;
  }
}

export async function openDatabase(file: string): Promise<void> {
  await closeDatabase();
  const adapter = new SerialSqliteAdapter(file, { prepare, containsSql: holdsWordSql });
  client = new PrismaClient({ adapter });
}

export async function closeDatabase(): Promise<void> {
  const closing = client;
  client = undefined;
  dataVersion = undefined;
  await closing?.$disconnect();
}

function clientOutsideTransaction(): PrismaClient {
  if (scopes.getStore()?.isOpen) {
    throw new Error("Use `tx` inside a transaction: `db` would wait for it forever.");
  }
  if (!client) throw new Error("The database is not open.");
  return client;
}

/** For reads and single writes outside a transaction. */
export const db = new Proxy({} as Tx, {
  get(_target, name) {
    const target = clientOutsideTransaction();
    const member: unknown = Reflect.get(target, name);
    return typeof member === "function" ? member.bind(target) : member;
  },
});

/** Runs `work` atomically. Transactions take turns, so it must make no network call. */
export async function transact<Result>(work: (tx: Tx) => Promise<Result>): Promise<Result> {
  const scope: TransactionScope = { isOpen: true, lastSteps: [], onCommit: [] };
  async function run(tx: Tx): Promise<Result> {
    const outcome = await work(tx);
    for (const step of scope.lastSteps) await step();
    return outcome;
  }
  const result = await clientOutsideTransaction()
    .$transaction((tx) => scopes.run(scope, run, tx), TRANSACTION_LIMITS)
    .finally(() => {
      scope.isOpen = false;
    });
  for (const callback of scope.onCommit) callback();
  return result;
}

/** Runs `step` in the current transaction, after all else that it does. */
export function beforeCommit(step: () => Promise<void>): void {
  const scope = scopes.getStore();
  if (!scope?.isOpen) throw new Error("This must be done in a transaction.");
  scope.lastSteps.push(step);
}

/** Runs `callback` when the current transaction commits, or at once outside one. */
export function afterCommit(callback: () => void): void {
  const scope = scopes.getStore();
  if (scope?.isOpen) scope.onCommit.push(callback);
  else callback();
}
