/** Files between their upload and their import. Held in memory, so an abandoned one leaves nothing. */
import { randomUUID } from "node:crypto";
import { LRUCache } from "lru-cache";
import { HOUR_MS } from "~/platform/clock";
import { withLock } from "~/platform/locks.server";
import type { Principal } from "../../access/principal";
import { authorize } from "../../access/scope";
import { safeFileName, type Upload } from "../../submissions/uploads";
import { readUpload } from "../../submissions/uploads.server";
import { unreadable } from "./refusals";

export interface Draft<File> {
  ownerId: string | null;
  fileName: string;
  file: File;
}

interface Place {
  bytes: number;
}

const MAX_BYTES_HELD = 40 * 1024 * 1024;

/** Every kind of import shares this room. A draft goes when its place does. */
const places = new LRUCache<string, Place>({
  max: 50,
  maxSize: MAX_BYTES_HELD,
  // The largest file is held too, alone.
  sizeCalculation: ({ bytes }) => Math.min(bytes + 1, MAX_BYTES_HELD),
  ttl: HOUR_MS,
  ttlAutopurge: true,
});

export class DraftStore<File> {
  private readonly drafts = new WeakMap<Place, Draft<File>>();

  constructor(private readonly estimateBytes: (file: File) => number) {}

  /** Reads an upload and keeps it for its preview. Returns the draft's id. */
  async start(
    actor: Principal,
    [upload]: Upload[],
    read: (bytes: Buffer) => Promise<File>,
  ): Promise<string> {
    authorize(actor, "data.transfer");
    if (!upload) throw unreadable("Choose a CSV file or an .xlsx workbook");
    const origin = { ownerId: actor.id, fileName: safeFileName(upload.name) };
    return this.keep(origin, async () => read(await readUpload(upload)));
  }

  /**
   * Returns the id of a new draft, so that a preview which is still open imports what it shows.
   * Files are read in turn, so that several uploads at once need the memory of one.
   */
  async keep(
    { ownerId, fileName }: Omit<Draft<File>, "file">,
    read: () => Promise<File>,
  ): Promise<string> {
    const file = await withLock("import-draft", read);
    const [id, place] = [randomUUID(), { bytes: this.estimateBytes(file) }];
    this.drafts.set(place, { ownerId, fileName, file });
    places.set(id, place);
    return id;
  }

  /** Null after an hour without use, or a restart. */
  find(actor: Principal, draftId: string): Draft<File> | null {
    const place = places.get(draftId);
    const draft = place && this.drafts.get(place);
    if (draft?.ownerId !== actor.id) return null;
    // Setting it again begins another hour.
    places.set(draftId, place);
    return draft;
  }
}
