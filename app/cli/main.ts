import path from "node:path";
import { env } from "~/platform/env.server";
import { packageRoot } from "~/platform/paths.server";

process.env.DATA_DIR = env().DATA_DIR;
process.env.PORT = String(env().PORT);
process.env.NODE_ENV = "production";
process.chdir(packageRoot());
process.argv[2] = path.join("build", "server", "index.js");
await import(import.meta.resolve("@remix-run/serve/dist/cli.js"));
