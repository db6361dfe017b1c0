import { Command, CommanderError, Option } from "commander";
import { STAFF_ROLES } from "~/domain/access/roles";
import { DomainError } from "~/domain/basics/errors";
import { explainFault } from "~/platform/faults.server";
import { packageVersion } from "~/platform/paths.server";
import { EXIT } from "./output";

const MORE_HELP = `
Settings come from the environment. DATA_DIR (default ./data) holds the database,
attachments and backups; see docs/configuration.md for the rest.

Exit codes: 0 done, 1 failed or found problems, 2 wrong usage.`;

const program = new Command("hourbank")
  .description("The website, shop, client portal and admin panel of a consulting agency.")
  .version(packageVersion(), "-v, --version")
  .addHelpText("after", MORE_HELP)
  .showHelpAfterError("Add --help for usage.")
  .exitOverride();

// Each command is loaded when it is run, so that `serve` holds no second copy of the domain.
program
  .command("serve")
  .description("migrate the database and run the site")
  .action(async () => (await import("./serve")).serve());

program
  .command("demo")
  .description("run the site with sample data, a Stripe stand-in and a mailbox")
  .action(async () => (await import("./demo")).demo());

program
  .command("create-admin")
  .description("create an admin or get one back in; prints a link to set the password")
  .argument("<email>")
  .option("--password-stdin", "read the password from standard input instead")
  .option("--reset-two-factor", "turn off the account's two-factor sign-in")
  .action(async (email, options) => (await import("./create-admin")).setUpAdmin(email, options));

program
  .command("create-api-key")
  .description("create a key for the API; prints only the key, which is not shown again")
  .argument("<name>", "what the audit log calls it")
  .addOption(
    new Option("--role <role>", "the staff role in which it acts")
      .choices(STAFF_ROLES)
      .makeOptionMandatory(),
  )
  .option("--staff <email>", "the member of staff whose time it logs")
  .action(async (name, options) => (await import("./create-api-key")).printNewKey(name, options));

program
  .command("backup")
  .description("write the database, attachments and secret to one archive; the site may be running")
  .argument("[file]", "where to write it (default: the rotating set in DATA_DIR/backups)")
  .action(async (file) => (await import("./backup")).backup(file));

program
  .command("restore")
  .description("replace the data with a backup, keeping what was there; stop the site first")
  .argument("<file>", "an archive from `backup`, or a database file from Litestream")
  .action(async (file) => (await import("./restore")).restore(file));

program
  .command("check")
  .description("check the database, the ledger and the attachments")
  .action(async () => (await import("./check")).check());

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage;
  const explanation = error instanceof DomainError ? error.message : explainFault(error);
  if (!explanation) throw error;
  const lead = program.args[0] === "serve" ? "Hourbank cannot start" : "error";
  console.error(`${lead}: ${explanation}`);
  return EXIT.failed;
}

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = report(error);
}
