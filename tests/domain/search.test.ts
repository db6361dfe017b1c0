import { expect, test } from "vitest";
import { everyWordIn, personPlaces } from "~/domain/search";
import { db } from "~/platform/db/client.server";
import { freshDatabase } from "../support/domain";
import { makeClient } from "../support/factories";

test("a search takes wildcards as text, and words in any case and order", async () => {
  await freshDatabase();
  await makeClient({ email: "a_b@example.com", firstName: "Élan", lastName: "Client" });
  await makeClient({ email: "axb@example.com", company: "100% Test!" });

  async function find(search: string) {
    const users = await db.user.findMany({ where: everyWordIn(search, personPlaces) });
    return users.map(({ email }) => email).sort();
  }

  expect(await find("A_B")).toEqual(["a_b@example.com"]);
  expect(await find("%")).toEqual(["axb@example.com"]);
  expect(await find("test!")).toEqual(["axb@example.com"]);
  expect(await find("client  élan")).toEqual(["a_b@example.com"]);
  expect(await find("")).toHaveLength(2);
});
