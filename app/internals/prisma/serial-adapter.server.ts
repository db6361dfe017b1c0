import { channel } from "node:diagnostics_channel";
import { PrismaBetterSqlite3 } from "@prisma/adapter-better-sqlite3";
import type { SqlDriverAdapter, SqlQuery, Transaction } from "@prisma/driver-adapter-utils";
import { Mutex } from "async-mutex";
import type Database from "better-sqlite3";
import { type ContainsSql, rewriteContains } from "./contains.server";
import { reuseStatements } from "./statement-cache.server";

export interface ConnectionSetUp {
  /** Runs once on the new connection, before any query. */
  prepare: (database: Database.Database) => void;
  containsSql: ContainsSql;
}

/** Publishes each query made outside a transaction, for whoever counts or profiles them. */
export const queryChannel = channel("hourbank.query");

async function beginImmediate(
  connection: SqlDriverAdapter,
  containsSql: ContainsSql,
  unlock: () => void,
): Promise<Transaction> {
  const transaction = await connection.startTransaction();
  const queryRaw = transaction.queryRaw.bind(transaction);
  const commit = transaction.commit.bind(transaction);
  const rollback = transaction.rollback.bind(transaction);

  transaction.queryRaw = (query) => queryRaw(rewriteContains(query, containsSql));
  transaction.commit = () => commit().finally(unlock);
  transaction.rollback = async () => {
    try {
      // A COMMIT that failed, as on a full disk, can leave SQLite's transaction open.
      await connection.executeScript("ROLLBACK");
    } catch {
      // The usual case: Prisma has already rolled back.
    }
    await rollback().finally(unlock);
  };

  try {
    // The write lock is taken up front, so another process cannot fail a read-then-write.
    await connection.executeScript("COMMIT; BEGIN IMMEDIATE");
  } catch (error) {
    await transaction.rollback();
    throw error;
  }
  return transaction;
}

/**
 * The stock adapter has one connection, so a query from another request runs inside whichever
 * transaction is open and is rolled back with it. This one makes such queries wait their turn.
 */
export class SerialSqliteAdapter {
  readonly provider = "sqlite";
  readonly adapterName = "hourbank-serial-sqlite";

  constructor(
    private readonly file: string,
    private readonly setUp: ConnectionSetUp,
  ) {}

  async connect(): Promise<SqlDriverAdapter> {
    const connection = await new PrismaBetterSqlite3({ url: `file:${this.file}` }).connect();
    const { prepare, containsSql } = this.setUp;
    // Prisma's adapter does not offer its better-sqlite3 connection, so this reaches into it.
    const { client } = connection as unknown as { client: Database.Database };
    prepare(client);
    reuseStatements(client);
    const turn = new Mutex();

    function inTurn<Result>(query: SqlQuery, run: () => Promise<Result>): Promise<Result> {
      queryChannel.publish(query);
      return turn.runExclusive(run);
    }

    return {
      provider: this.provider,
      adapterName: this.adapterName,
      queryRaw: (query) =>
        inTurn(query, () => connection.queryRaw(rewriteContains(query, containsSql))),
      executeRaw: (query) => inTurn(query, () => connection.executeRaw(query)),
      executeScript: (script) => turn.runExclusive(() => connection.executeScript(script)),
      // Prisma would otherwise assume the 999 of old SQLite versions.
      getConnectionInfo: () => ({ maxBindValues: 32_766, supportsRelationJoins: false }),
      dispose: () => turn.runExclusive(() => connection.dispose()),
      startTransaction: async () => {
        const unlock = await turn.acquire();
        try {
          return await beginImmediate(connection, containsSql, unlock);
        } catch (error) {
          unlock();
          throw error;
        }
      },
    };
  }
}
