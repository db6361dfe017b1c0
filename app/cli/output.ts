export const EXIT = { done: 0, failed: 1, usage: 2 };

/** On standard error, so that a script reads only the result from standard output. */
export function showProgress(step: string): void {
  console.error(`${step}...`);
}
