import { defineConfig } from "prisma/config";

// These two commands never run the native schema engine, and skip its download when this
// variable names any existing file.
if (process.argv.some((argument) => argument === "generate" || argument === "validate")) {
  process.env.PRISMA_SCHEMA_ENGINE_BINARY ??= process.execPath;
}
process.env.CHECKPOINT_DISABLE = "1";

export default defineConfig({ schema: "prisma", migrations: { path: "prisma/migrations" } });
