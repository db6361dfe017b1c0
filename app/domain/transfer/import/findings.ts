/** Any problem stops the whole import. A note says what was assumed. */
export interface Findings {
  problems: string[];
  notes: string[];
}

const QUOTED_LENGTH = 60;

/** Short enough to quote in a finding. */
export function shortened(cell: string): string {
  return cell.length > QUOTED_LENGTH ? `${cell.slice(0, QUOTED_LENGTH)}…` : cell;
}

/** People mark an empty cell in many ways. `#N/A` is not one: it is a formula that failed. */
export function filled(cell = ""): string {
  return /^(?:\p{Sc}?\s*[-–—]+|[-–—]+\s*\p{Sc}|n\/a|na|none|null)$/iu.test(cell) ? "" : cell;
}
