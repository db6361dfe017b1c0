import type { ArgType, SqlQuery } from "@prisma/driver-adapter-utils";

/** What Prisma writes for `contains`. */
const CONTAINS = " LIKE ('%' || ? || '%')";
const CONTAINS_OR_PARAMETER = /((?:`\w+`\.)*`\w+`) LIKE \('%' \|\| \? \|\| '%'\)|\?/g;
const TEXT: ArgType = { scalarType: "string", arity: "scalar" };

/** The SQL for "this column holds this word". */
export type ContainsSql = (column: string, word: string) => { sql: string; args: string[] };

/** Puts another condition in the place of each `contains` in a query that Prisma wrote. */
export function rewriteContains(query: SqlQuery, containsSql: ContainsSql): SqlQuery {
  if (!query.sql.includes(CONTAINS)) return query;
  const args: unknown[] = [];
  const argTypes: ArgType[] = [];
  let position = 0;
  const sql = query.sql.replace(CONTAINS_OR_PARAMETER, (parameter, column: string | undefined) => {
    const [value, type = TEXT] = [query.args[position], query.argTypes[position]];
    position += 1;
    const condition = column
      ? containsSql(column, String(value))
      : { sql: parameter, args: [value] };
    args.push(...condition.args);
    argTypes.push(...condition.args.map(() => type));
    return condition.sql;
  });
  return { sql, args, argTypes };
}
