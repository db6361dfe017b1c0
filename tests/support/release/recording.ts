import fs from "node:fs";
import type { FormUse } from "./form-use";
import type { Outputs } from "./outputs";

/** What a release did with its own fixture. */
export interface Recording {
  /** Where the clock stood. */
  instant: string;
  /** The fixture admin's two-factor secret. */
  adminSecret: string;
  outputs: Outputs;
  routes: string[];
  commands: string[];
  /** In the order in which they were sent. */
  forms: (FormUse & { answer?: string })[];
}

export const archiveOf = (release: string) => `tests/fixtures/releases/${release}.tar.gz`;
export const recordingFile = (release: string) => `tests/fixtures/recordings/${release}.json`;

export function readRecording(release: string): Recording {
  return JSON.parse(fs.readFileSync(recordingFile(release), "utf8"));
}
