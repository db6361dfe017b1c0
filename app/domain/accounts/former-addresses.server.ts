/** Only a hash is kept: enough to recognise an address that somebody brings, but not to read one. */
import type { Tx, User } from "~/platform/db/client.server";
import { hashToken } from "~/platform/secrets.server";

/** Takes the user as they were. An address that was never confirmed may be somebody else's. */
export async function rememberAddress(tx: Tx, user: User): Promise<void> {
  if (!user.emailVerifiedAt) return;
  const row = { addressHash: hashToken(user.email), userId: user.id };
  await tx.formerAddress.upsert({ where: { addressHash_userId: row }, create: row, update: {} });
}

/** The ids of the users who once had each address. One that nobody had is left out. */
export async function formerHolders(reader: Tx, emails: string[]): Promise<Map<string, string[]>> {
  const rows = await reader.$queryRaw<{ position: number | bigint; userIds: string }[]>`
    SELECT wanted.key AS position, json_group_array(f.userId) AS userIds
    FROM json_each(${JSON.stringify(emails.map(hashToken))}) AS wanted
    CROSS JOIN FormerAddress AS f ON f.addressHash = wanted.value
    GROUP BY wanted.key`;
  return new Map(
    rows.map(({ position, userIds }) => [emails[Number(position)] ?? "", JSON.parse(userIds)]),
  );
}
