/**
 * `npm run fixture:record -- <checkout>` runs a release, built in that checkout, on its own
 * fixture, and saves what it gives for later releases to be compared with.
 */
import fs from "node:fs";
import path from "node:path";
import { format } from "oxfmt";
import * as tar from "tar";
import { MINUTE_MS } from "~/platform/clock";
import { readFacts } from "./fixture-facts";
import { FormSender, type FormUse, FROM_PAGE } from "./form-use";
import { Installation } from "./installation";
import { commandsOf, routesOf } from "./interface";
import { outputAddresses, readOutputs } from "./outputs";
import { archiveOf, type Recording, recordingFile } from "./recording";
import { tourOf } from "./tour";
import { signIn } from "./visitors";

const UUID = /^[\da-f]{8}-[\da-f-]{27}$/;

/** Soon after the fixture was made, so that the release finds it as it was left. */
function instantFor(archive: string): string {
  let manifest = "";
  const onReadEntry = (entry: tar.ReadEntry) => entry.on("data", (chunk) => (manifest += chunk));
  tar.list({ file: archive, sync: true, onReadEntry }, ["manifest.json"]);
  return new Date(Date.parse(JSON.parse(manifest).createdAt) + MINUTE_MS).toISOString();
}

/** `stored` is the fixture's database, which holds every id that is the same in each run. */
async function recordForms(sender: FormSender, tour: FormUse[], stored: Buffer) {
  const forms: Recording["forms"] = [];
  for (const planned of tour) {
    const opened = await sender.open(planned);
    if (!opened.form && !planned.unseen) throw new Error(`No form for ${JSON.stringify(planned)}`);

    const shown = Object.entries(opened.form?.fields ?? {})
      // A program sends no key, and the form works without one.
      .filter(([name]) => name !== "formKey")
      .map(([name, value]) => {
        const isNew = value !== null && UUID.test(value) && !stored.includes(value);
        return [name, isNew ? FROM_PAGE : value];
      });
    const use = { ...planned, fields: { ...Object.fromEntries(shown), ...planned.fields } };
    forms.push(use.method ? use : { ...use, answer: await sender.send(use, opened) });
  }
  return forms;
}

const checkout = path.resolve(process.argv[2] ?? ".");
const { version } = JSON.parse(fs.readFileSync(path.join(checkout, "package.json"), "utf8"));
const instant = instantFor(archiveOf(version));
const site = new Installation(checkout, instant);

try {
  await site.unpack(archiveOf(version));
  const databaseFile = path.join(site.dataFolder, "hourbank.db");
  const stored = fs.readFileSync(databaseFile);
  const facts = readFacts(databaseFile, instant);
  await site.serve();
  const visitors = await signIn(site, facts.adminSecret);

  const recording: Recording = {
    instant,
    adminSecret: facts.adminSecret,
    outputs: await readOutputs(visitors, await outputAddresses(visitors, facts.documentIds)),
    routes: routesOf(checkout),
    commands: await commandsOf(site),
    forms: await recordForms(new FormSender(site, visitors), tourOf(facts), stored),
  };
  const filepath = recordingFile(version);
  const { code } = await format(filepath, JSON.stringify(recording), { printWidth: 100 });
  fs.mkdirSync(path.dirname(filepath), { recursive: true });
  fs.writeFileSync(filepath, code);
  console.log(`Wrote ${filepath}.`);
} finally {
  await site.remove();
}
