/**
 * `npm run schema -- check` fails when the models and the migrations differ.
 * `npm run schema -- new NAME` writes the migration that closes the gap.
 * Both use Prisma's WASM engine, since the native one is a download from outside npm.
 */
import fs from "node:fs";
import path from "node:path";
import { PrismaBetterSqlite3 } from "@prisma/adapter-better-sqlite3";
import {
  bindMigrationAwareSqlAdapterFactory,
  type SqlDriverAdapter,
} from "@prisma/driver-adapter-utils";
import type * as SchemaEngineModule from "@prisma/schema-engine-wasm";
import { readMigrations } from "~/platform/db/migrate.server";
import { SEARCH_INDEXES } from "~/platform/db/search-indexes";

const MIGRATIONS = "prisma/migrations";
const NO_DIFFERENCE = 0;
/** No model describes these, nor the tables that SQLite keeps for each. */
const FULL_TEXT_TABLES = Object.keys(SEARCH_INDEXES).flatMap((index) =>
  ["", "_config", "_data", "_docsize", "_idx"].map((part) => `search_${index}${part}`),
);

type Glue = typeof SchemaEngineModule & { __wbg_set_wasm: (exports: unknown) => void };

/** The engine sends whole migration files to `executeRaw`, which takes a single statement. */
function acceptScripts(adapter: SqlDriverAdapter): SqlDriverAdapter {
  const executeOne = adapter.executeRaw.bind(adapter);
  adapter.executeRaw = async (query) => {
    if (query.args.length > 0) return executeOne(query);
    await adapter.executeScript(query.sql);
    return 0;
  };
  return adapter;
}

class ScriptAdapter extends PrismaBetterSqlite3 {
  override async connect(): Promise<SqlDriverAdapter> {
    return acceptScripts(await super.connect());
  }

  override async connectToShadowDb(): Promise<SqlDriverAdapter> {
    return acceptScripts(await super.connectToShadowDb());
  }
}

async function loadEngine(): Promise<Glue> {
  const home = import.meta.resolve("@prisma/schema-engine-wasm");
  const glue: Glue = await import(new URL("schema_engine_bg.js", home).href);
  const { instance } = await WebAssembly.instantiate(
    fs.readFileSync(new URL("schema_engine_bg.wasm", home)),
    { "./schema_engine_bg.js": glue as unknown as WebAssembly.ModuleImports },
  );
  glue.__wbg_set_wasm(instance.exports);
  (instance.exports.__wbindgen_start as (() => void) | undefined)?.();
  return glue;
}

/** Early migrations make their own, which the migrator drops and the engine would trip over. */
function withoutTriggers(sql: string): string {
  return sql.replace(/^CREATE TRIGGER .*?^END;|^DROP TRIGGER .*?;/gms, "");
}

/** The SQL that takes the migrations to the models, or null when they agree. */
async function missingSql(): Promise<string | null> {
  const modelFiles = fs.readdirSync("prisma/models").map((name) => `prisma/models/${name}`);
  const files = ["prisma/schema.prisma", ...modelFiles].map((file) => ({
    path: file,
    content: fs.readFileSync(file, "utf8"),
  }));
  const { SchemaEngine } = await loadEngine();
  const engine = await SchemaEngine.new(
    { datamodels: files.map((file) => [file.path, file.content]) },
    () => undefined,
    bindMigrationAwareSqlAdapterFactory(new ScriptAdapter({ url: ":memory:" })),
  );
  const difference = await engine.diff({
    from: {
      tag: "migrations",
      baseDir: MIGRATIONS,
      shadowDbInitScript: "",
      lockfile: { path: "migration_lock.toml", content: 'provider = "sqlite"\n' },
      migrationDirectories: readMigrations().map(({ name, sql }) => ({
        path: name,
        migrationFile: {
          path: "migration.sql",
          content: { tag: "ok", value: withoutTriggers(sql) },
        },
      })),
    },
    to: { tag: "schemaDatamodel", files },
    script: true,
    exitCode: true,
    filters: { externalTables: FULL_TEXT_TABLES, externalEnums: [] },
  });
  return difference.exitCode === NO_DIFFERENCE ? null : (difference.stdout ?? "");
}

const [command, name] = process.argv.slice(2);
if (command !== "check" && !(command === "new" && name)) {
  console.error("Usage: npm run schema -- check | new NAME");
  process.exit(2);
}

const sql = await missingSql();
if (sql === null) {
  console.log("The migrations match the models.");
} else if (command === "check") {
  console.error(`The models have changes that no migration makes:\n\n${sql}`);
  process.exitCode = 1;
} else {
  const stamp = new Date().toISOString().replace(/\D/g, "").slice(0, 14);
  const folder = path.join(MIGRATIONS, `${stamp}_${name}`);
  fs.mkdirSync(folder);
  fs.writeFileSync(path.join(folder, "migration.sql"), sql);
  console.log(`Wrote ${folder}.`);
}
