import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import zlib from "node:zlib";

/** A smaller file gains too little to be worth the build's time. */
const MIN_BYTES = 25_000;

/** Writes `NAME.br` beside each large script and stylesheet, at a level too slow for a request. */
export async function writeCompressedCopies(buildDirectory: string): Promise<void> {
  const folder = path.join(buildDirectory, "client/assets");
  const files = fs
    .readdirSync(folder)
    .map((name) => path.join(folder, name))
    .filter((file) => /\.(js|css)$/.test(file) && fs.statSync(file).size >= MIN_BYTES);
  const compress = promisify(zlib.brotliCompress);
  await Promise.all(
    files.map(async (file) =>
      fs.writeFileSync(`${file}.br`, await compress(fs.readFileSync(file))),
    ),
  );
}
