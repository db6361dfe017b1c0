import { startRemixServe } from "~/internals/remix/start.server";

await startRemixServe(".", "tests/internals/probe-build.ts");
