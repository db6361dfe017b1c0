import { createHash, randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import type { Upload } from "~/domain/submissions/uploads";
import { uploadsFolder } from "~/platform/paths.server";

/** As a form would leave it. It can be attached once. */
export function upload(name: string, content: string | Buffer, contentType = "text/plain"): Upload {
  const bytes = Buffer.from(content);
  const file = path.join(uploadsFolder(), randomUUID());
  fs.mkdirSync(uploadsFolder(), { recursive: true });
  fs.writeFileSync(file, bytes);
  const digest = createHash("sha256").update(bytes).digest("hex");
  return { name, contentType, sizeBytes: bytes.length, path: file, digest };
}
