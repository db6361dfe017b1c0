/** All that Remix tells the browser of a crash in a loader or action. */
const SERVER_CRASH = "Unexpected Server Error";

/** `fetch` fails with a TypeError, and Remix turns a proxy's own page into an Error with no stack. */
export function isUnanswered(error: Error): boolean {
  return error instanceof TypeError || (!error.stack && error.message !== SERVER_CRASH);
}
