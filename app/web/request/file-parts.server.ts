import type { BusboyFileStream } from "@fastify/busboy";
import { DomainError } from "~/domain/basics/errors";
import { MAX_FILES, safeFileName, type Upload } from "~/domain/submissions/uploads";
import { discardUploads, receiveUpload } from "~/domain/submissions/uploads.server";

export interface ReceivedFiles {
  files: Upload[];
  /** Why a file was dropped. The rest of the form is still read, so that what was typed survives. */
  fileError?: unknown;
}

interface Part {
  field: string;
  name: string;
  contentType: string;
}

/** The files of one multipart form, on their way to disk. */
export class FileParts {
  private readonly streams: BusboyFileStream[] = [];
  private readonly arrivals: Promise<Upload | null>[] = [];
  private fileError: unknown;

  receive(part: Part, stream: BusboyFileStream): void {
    if (this.arrivals.length === MAX_FILES) {
      this.refuse(part, `Send at most ${MAX_FILES} files at a time`);
    }
    if (this.fileError) return void stream.resume();

    stream.on("limit", () =>
      this.refuse(part, `${safeFileName(part.name)} is larger than the 10 MB limit`),
    );
    this.streams.push(stream);
    this.arrivals.push(this.save(part, stream));
  }

  /** Waits for the last bytes to be written. */
  async finish(): Promise<ReceivedFiles> {
    const files = (await Promise.all(this.arrivals)).filter((upload) => upload !== null);
    return { files, fileError: this.fileError };
  }

  /** For a form that broke off: removes its files, whole or not. */
  async abandon(): Promise<void> {
    for (const stream of this.streams) stream.destroy();
    await discardUploads((await this.finish()).files);
  }

  private refuse({ field }: Part, message: string): void {
    this.fileError ??= new DomainError(message, { code: "too_large", field });
  }

  private async save(part: Part, stream: BusboyFileStream): Promise<Upload | null> {
    try {
      // The parser waits for each file to be read to its end, so a failure must not destroy it.
      return await receiveUpload({ ...part, content: stream.iterator({ destroyOnReturn: false }) });
    } catch (error) {
      this.fileError ??= error;
      stream.resume();
      return null;
    }
  }
}
