#!/usr/bin/env node
await import("../build/cli/main.js");
