import path from "node:path";
import { pathToFileURL } from "node:url";
import { packageRoot } from "~/platform/paths.server";

/** One line of the file that `FORM_NOTES` names. */
export interface PostNote {
  url: string;
  /** All that the action has at this address. Missing if the post did not reach `handleForms`. */
  intents?: string[];
  intent?: string;
  /** It had fields, was sent as a browser without script sends it, and was not refused. */
  isAccepted: boolean;
}

/** Node's arguments for a server that notes its posts, if `FORM_NOTES` asks for that. */
export function formNotesArguments(): string[] {
  const file = process.env.FORM_NOTES;
  if (!file) return [];
  const preload = pathToFileURL(path.join(packageRoot(), "sandbox/site/note-posts.js"));
  preload.searchParams.set("file", file);
  return [`--import=${preload}`];
}
