/**
 * Takes the place of the generated client under Vitest. A new client compiles every query again,
 * which takes longer than most tests' own work, so one client connects to each database in turn.
 */
import type { SqlDriverAdapterFactory } from "@prisma/driver-adapter-utils";
import { PrismaClient as GeneratedClient } from "../../prisma/generated/client.js";

export * from "../../prisma/generated/client.js";

let current: SqlDriverAdapterFactory;
let client: GeneratedClient | undefined;

export function PrismaClient(options: { adapter: SqlDriverAdapterFactory }): GeneratedClient {
  current = options.adapter;
  const { provider, adapterName } = current;
  const adapter = { provider, adapterName, connect: () => current.connect() };
  // As in production. The other formats capture a stack for every query.
  return (client ??= new GeneratedClient({ ...options, adapter, errorFormat: "minimal" }));
}
