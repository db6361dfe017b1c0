import { discardUploads } from "~/domain/submissions/uploads.server";
import { SECRET_FIELD, type UnsentForm } from "../shared/messages";
import { readForm, type SubmittedForm } from "./body.server";
import { readCookie } from "./cookies.server";

/** Fields that nobody types into: the form's own, and those that name a record or a product. */
const BOOKKEEPING_FIELD = /^_|Id$|^(intent|formKey|version|redirectTo|id|service|product|method)$/;

async function readRefusedForm(request: Request): Promise<SubmittedForm | null> {
  // A body large enough for files is read only from a browser that this site once signed in.
  const acceptsFiles = (await readCookie(request, "hourbank-session")) !== null;
  const form = await readForm(request, acceptsFiles).catch(() => null);
  await discardUploads(form?.files ?? []);
  return form;
}

/**
 * What a browser without script posted to a page that refused it, less passwords and files. With
 * script the form never leaves the screen, and a program gets the bare refusal.
 */
export async function unsentFormIn(request: Request): Promise<UnsentForm | undefined> {
  const wantsPage = request.headers.get("Accept")?.includes("text/html");
  const form = request.method === "POST" && wantsPage ? await readRefusedForm(request) : null;
  if (!form?.values.formKey) return undefined;

  const fields = Object.entries(form.values)
    .filter(([name]) => !SECRET_FIELD.test(name))
    .flatMap(([name, values]) => [values].flat().map((value): [string, string] => [name, value]));
  const typed = fields.filter(([name, value]) => value && !BOOKKEEPING_FIELD.test(name));
  if (typed.length === 0) return undefined;
  return {
    fields,
    text: typed.map(([, value]) => value).join("\n"),
    hadFiles: form.files.length > 0 || form.fileError !== undefined,
  };
}
