// The last step of `npm test`, once the servers of all its tests have noted their posts.
import fs from "node:fs";
import { formsNeverAccepted } from "./form-coverage";
import { routeManifest } from "./routes";

const lines = fs.readFileSync(process.env.FORM_NOTES!, "utf8").trimEnd().split("\n");
const notes = lines.map((line) => JSON.parse(line));
const missing = formsNeverAccepted(routeManifest(), notes);
if (missing.length > 0) {
  console.error(
    `No test gets these forms accepted without JavaScript (see submitForm):\n${missing.sort().join("\n")}`,
  );
  process.exitCode = 1;
}
