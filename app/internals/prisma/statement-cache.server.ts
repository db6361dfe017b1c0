import type Database from "better-sqlite3";
import { LRUCache } from "lru-cache";

const MAX_STATEMENTS = 300;
/** A longer statement holds a list of ids, and is unlikely to come again. */
const MAX_SQL_LENGTH = 4000;

/** A statement can be bound only once, so this passes the arguments with each run instead. */
function reusable(statement: Database.Statement): object {
  const { reader } = statement;
  // Only a migration changes them, and it runs before the connection is opened.
  const columns = reader ? statement.columns() : [];
  const bind = (args: unknown[]): object => ({
    reader,
    bind,
    columns: () => columns,
    run: () => statement.run(args),
    raw: () => ({ all: () => statement.raw().all(args) }),
  });
  return bind([]);
}

/**
 * Prisma's adapter compiles every query afresh, which takes as long as running most of them. This
 * reaches into it, and offers only the methods that its pinned version calls.
 */
export function reuseStatements(client: Database.Database): void {
  const prepare = client.prepare.bind(client);
  const statements = new LRUCache<string, object>({
    max: MAX_STATEMENTS,
    memoMethod: (sql) => reusable(prepare(sql)),
  });
  const prepareOnce = (sql: string): object =>
    sql.length > MAX_SQL_LENGTH ? prepare(sql) : statements.memo(sql);
  Object.assign(client, { prepare: prepareOnce });
}
