import { text } from "node:stream/consumers";
import type { z } from "zod";
import { createAdmin } from "~/domain/accounts/admins.server";
import { DomainError } from "~/domain/basics/errors";
import { emailField, passwordField } from "~/domain/basics/fields";
import { closeData, openData } from "~/domain/system/open-data.server";
import { env } from "~/platform/env.server";

interface Options {
  passwordStdin?: boolean;
  resetTwoFactor?: boolean;
}

function parse(field: z.ZodType<string, z.ZodTypeDef, unknown>, value: string): string {
  const parsed = field.safeParse(value);
  if (!parsed.success) throw new DomainError(String(parsed.error.issues[0]?.message));
  return parsed.data;
}

async function readPassword(): Promise<string> {
  if (process.stdin.isTTY) console.error("Type the password, then press Enter and Ctrl-D.");
  return parse(passwordField(), (await text(process.stdin)).replace(/\r?\n$/, ""));
}

export async function setUpAdmin(address: string, options: Options): Promise<void> {
  const email = parse(emailField, address);
  const password = options.passwordStdin ? await readPassword() : undefined;
  const { resetTwoFactor } = options;
  await openData();
  const link = await createAdmin({ email, password, resetTwoFactor }).finally(closeData);

  console.log(`${email} is an admin of the site in ${env().DATA_DIR}.`);
  if (resetTwoFactor) console.log("Two-factor sign-in is off for this account.");
  if (link) console.log(`Set the password with this link, which works once, for 7 days:\n${link}`);
  else console.log("The password is set. Sign in at /admin/login.");
}
