import { db, transact } from "~/platform/db/client.server";
import { canonicalAddress } from "~/platform/email-address";
import { forgetFact, readFact } from "../settings/facts.server";

interface Addressed {
  id: string;
  email: string;
}

async function respellings(rows: Promise<Addressed[]>): Promise<(Addressed & { old: string })[]> {
  return (await rows).flatMap(({ id, email }) => {
    const respelled = canonicalAddress(email);
    return respelled && respelled !== email ? [{ id, email: respelled, old: email }] : [];
  });
}

/**
 * Run once after an upgrade. Release 1.0 stored a domain such as müller.example in the xn-- form that
 * browsers send, which a migration's SQL cannot decode.
 */
export async function respellAddresses(): Promise<void> {
  if (!(await readFact(db, "addressesToRespell"))) return;
  const users = await respellings(
    db.$queryRaw`SELECT id, email FROM User WHERE email LIKE '%xn--%'`,
  );
  const leads = await respellings(
    db.$queryRaw`SELECT id, email FROM Lead WHERE email LIKE '%xn--%'`,
  );

  await transact(async (tx) => {
    for (const { id, email, old } of users) {
      await tx.$executeRaw`UPDATE OR IGNORE User SET email = ${email} WHERE id = ${id}`;
      await tx.mail.updateMany({
        where: { userId: id, recipient: old },
        data: { recipient: email },
      });
    }
    for (const { id, email } of leads) await tx.lead.update({ where: { id }, data: { email } });
    await forgetFact(tx, "addressesToRespell");
  });
}
