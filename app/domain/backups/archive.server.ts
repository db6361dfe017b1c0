/** The backup format: a gzipped tar whose manifest holds a checksum of every other file. */
import { createHash, randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { z } from "zod";
import { errorMessage } from "~/platform/log.server";
import { DATA_NAMES, packageVersion } from "~/platform/paths.server";
import { DomainError } from "../basics/errors";

const MANIFEST = "manifest.json";
const FORMAT = 1;
const MEMBER = /^(manifest\.json|hourbank\.db|session-secret|attachments\/[\w-]+)$/;
const READ_SIZE = 1024 * 1024;

const manifestSchema = z.object({
  format: z.literal(FORMAT, { message: "it was made by a newer release" }),
  createdAt: z.coerce.date(),
  checksums: z
    .record(z.string().regex(MEMBER, "its manifest lists an unknown file"), z.string())
    .refine((files) => DATA_NAMES.database in files, "it holds no database"),
});

async function checksumOf(file: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of fs.createReadStream(file)) hash.update(chunk);
  return hash.digest("hex");
}

interface Contents {
  folder: string;
  names: string[];
  createdAt: Date;
}

async function writeManifest({ folder, names, createdAt }: Contents): Promise<void> {
  const checksums: Record<string, string> = {};
  for (const name of names) checksums[name] = await checksumOf(path.join(folder, name));
  const manifest = { format: FORMAT, release: packageVersion(), createdAt, checksums };
  fs.writeFileSync(path.join(folder, MANIFEST), JSON.stringify(manifest, null, 2));
}

/** The archive appears under its name only once it is whole and on the disk. */
export async function packArchive(contents: Contents, file: string): Promise<void> {
  await writeManifest(contents);
  const tar = await import("tar");
  const options = { cwd: contents.folder, portable: true, strict: true, maxReadSize: READ_SIZE };
  const partial = path.join(path.dirname(file), `.partial-${randomUUID()}`);
  try {
    await pipeline(
      tar.create(options, [MANIFEST, ...contents.names]),
      // Node's own gzip works off the main thread, unlike the library's.
      createGzip(),
      fs.createWriteStream(partial, { mode: 0o600, flush: true }),
    );
    fs.renameSync(partial, file);
  } finally {
    fs.rmSync(partial, { force: true });
  }
}

export function unusableBackup(reason: string): DomainError {
  return new DomainError(`That backup cannot be used: ${reason}. Nothing was changed.`);
}

async function extract(file: string, folder: string): Promise<void> {
  const tar = await import("tar");
  try {
    tar.extract({
      file,
      cwd: folder,
      sync: true,
      strict: true,
      preserveOwner: false,
      filter: (name, entry) => MEMBER.test(name) && "type" in entry && entry.type === "File",
    });
  } catch (error) {
    if (error instanceof Error && "syscall" in error) throw error;
    throw unusableBackup(`it is damaged or is not an archive (${errorMessage(error)})`);
  }
}

function readManifest(folder: string): z.infer<typeof manifestSchema> {
  let content: unknown;
  try {
    content = JSON.parse(fs.readFileSync(path.join(folder, MANIFEST), "utf8"));
  } catch {
    throw unusableBackup("it has no Hourbank manifest");
  }
  const manifest = manifestSchema.safeParse(content);
  if (!manifest.success) throw unusableBackup(String(manifest.error.issues[0]?.message));
  return manifest.data;
}

/** Unpacks an archive into an empty folder and checks every file. Returns when it was made. */
export async function unpackArchive(file: string, folder: string): Promise<Date> {
  await extract(file, folder);
  const { createdAt, checksums } = readManifest(folder);
  for (const [name, checksum] of Object.entries(checksums)) {
    const member = path.join(folder, name);
    if (!fs.existsSync(member)) throw unusableBackup(`${name} is missing from it`);
    if ((await checksumOf(member)) !== checksum) throw unusableBackup(`${name} is damaged`);
  }
  return createdAt;
}
