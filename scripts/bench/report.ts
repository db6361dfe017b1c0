let missedCount = 0;

export function progress(text: string): void {
  console.error(`… ${text}`);
}

export function heading(title: string): void {
  console.log(`\n## ${title}\n`);
}

/** One line of results. A measure without a target has no verdict. */
export function result(measure: string, figures: string, isMet?: boolean): void {
  if (isMet === false) missedCount += 1;
  const verdict = isMet ? "met" : "MISSED";
  console.log(`${(isMet === undefined ? "" : verdict).padEnd(7)}${measure.padEnd(58)} ${figures}`);
}

export function missedTargets(): number {
  return missedCount;
}

export function percentile(samples: number[], share: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  return sorted[Math.max(0, Math.ceil(sorted.length * share) - 1)] ?? NaN;
}

export function formatMs(milliseconds: number): string {
  return `${milliseconds.toFixed(1)} ms`;
}
