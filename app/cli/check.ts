import { formatCount } from "~/domain/basics/format";
import { checkData } from "~/domain/system/check-data.server";
import { closeData } from "~/domain/system/open-data.server";
import { EXIT, showProgress } from "./output";

export async function check(): Promise<void> {
  const problems = await checkData(showProgress).finally(closeData);
  if (problems.length === 0) return console.log("OK: the data is consistent.");

  for (const problem of problems) console.log(problem);
  console.log(`Found ${formatCount(problems.length, "problem")}.`);
  process.exitCode = EXIT.failed;
}
