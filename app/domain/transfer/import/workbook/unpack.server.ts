import { crc32 } from "node:zlib";
import { type Entry, fromBufferPromise, type ZipFile } from "yauzl";
import { formatCount } from "../../../basics/format";
import { unreadable } from "../refusals";

const MAX_ENTRIES = 2000;
/** Reading takes several times this much memory, beside the server's own. */
const MAX_UNPACKED_MB = 12;
/** Pictures, charts and the caches of pivot tables stay packed. */
const NEEDED = /^xl\/(?:_rels\/workbook\.xml\.rels|(?!calcChain)(?:worksheets\/)?[^/]+\.xml)$/;

/** Other files that are zip archives too, by an entry that each has. */
const OTHER_FORMATS: [entry: RegExp, refusal: string][] = [
  [/^content\.xml$/, "That is an OpenDocument file, such as .ods. Save it as .xlsx or CSV"],
  [/(?:^|\/)Index(?:\.zip|\/.*\.iwa)$/, "That is a Numbers file. Export it to Excel or CSV"],
  [/^xl\/workbook\.bin$/, "That is a binary workbook (.xlsb). Save it as .xlsx or CSV"],
  [/\.(?:csv|xlsx)$/i, "That is a zip archive. Unpack it, and choose the file inside"],
];

async function listEntries(archive: ZipFile): Promise<Entry[]> {
  if (archive.entryCount > MAX_ENTRIES) {
    throw unreadable(
      `The workbook has more than ${formatCount(MAX_ENTRIES, "part")}. Save it as CSV`,
    );
  }
  const entries: Entry[] = [];
  for await (const entry of archive.eachEntry()) entries.push(entry);
  return entries;
}

function checkIsWorkbook(entries: Entry[]): void {
  const has = (name: RegExp): boolean => entries.some(({ fileName }) => name.test(fileName));
  if (entries.some((entry) => entry.isEncrypted())) {
    throw unreadable("That file has a password. Save a copy without one, and choose that");
  }
  if (has(/^xl\/workbook\.xml$/)) return;
  const [, refusal] = OTHER_FORMATS.find(([entry]) => has(entry)) ?? [];
  throw unreadable(refusal ?? "That is not a spreadsheet. Choose an .xlsx or CSV file");
}

/** The stream fails as soon as it passes the size that the entry declares. */
async function unpack(archive: ZipFile, entry: Entry): Promise<string> {
  const content = Buffer.alloc(entry.uncompressedSize);
  let filled = 0;
  for await (const chunk of await archive.openReadStreamPromise(entry)) {
    filled += (chunk as Buffer).copy(content, filled);
  }
  if (crc32(content) !== entry.crc32) throw new Error(`${entry.fileName} fails its checksum`);
  return content.toString();
}

/** The XML files that hold a workbook's cells, one at a time. */
export async function* workbookParts(bytes: Buffer): AsyncGenerator<[name: string, xml: string]> {
  const archive = await fromBufferPromise(bytes, { validateEntrySizes: true });
  const entries = await listEntries(archive);
  checkIsWorkbook(entries);

  const needed = entries.filter(({ fileName }) => NEEDED.test(fileName));
  const unpackedBytes = needed.reduce((total, entry) => total + entry.uncompressedSize, 0);
  if (unpackedBytes > MAX_UNPACKED_MB * 1024 * 1024) {
    throw unreadable(
      `The workbook unpacks to more than ${MAX_UNPACKED_MB} MB. Save the clients' sheet as CSV`,
    );
  }
  for (const entry of needed) yield [entry.fileName, await unpack(archive, entry)];
}
