#!/bin/sh
# Builds the site after `npm ci`, and gathers all that it needs to run in the folder given.
set -eu
target=${1:?Usage: build.sh TARGET}

npm run build
# Without --legacy-peer-deps, the Prisma CLI and TypeScript would stay as optional peers.
npm prune --omit=dev --legacy-peer-deps --ignore-scripts

mkdir -p "$target/prisma" "$target/scripts"
mv build node_modules "$target"
cp package.json "$target"
cp -R prisma/migrations "$target/prisma"
cp -R scripts/*.js scripts/container "$target/scripts"
chmod -R a+rX "$target"
chmod a+x "$target/scripts/container/entrypoint.sh"
