import { expect, test } from "vitest";
import { transact } from "~/platform/db/client.server";
import { Kept } from "~/platform/db/kept.server";
import { freshDatabase } from "../support/domain";

test("a read that a save overtook is dropped, and the next one counts", async () => {
  await freshDatabase();
  const kept = new Kept("first");
  await kept.refresh(async () => {
    await transact(async () => kept.replaceOnCommit(() => "saved"));
    return "read before the save";
  });
  expect(kept.value).toBe("saved");

  await kept.refresh(async () => "from another process");
  expect(kept.value).toBe("from another process");
});

test("an equal read keeps the object, by which caches know that nothing changed", async () => {
  const known = { rate: 150 };
  const kept = new Kept(known);
  await kept.refresh(async () => ({ rate: 150 }));
  expect(kept.value).toBe(known);
});
