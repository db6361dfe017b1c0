import { expect, test } from "vitest";
import { db } from "~/platform/db/client.server";
import { SAVED_FIELD } from "~/web/shared/saved-values";
import { makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { HttpClient } from "../../sandbox/site/http";
import { freshSite } from "../support/domain";

test("an older Edit User or lead dialog saves only what was edited in it", async () => {
  const admin = await HttpClient.signedIn(await freshSite(), await makeAdmin());
  /** Opens a dialog now, and gives the function that sends it later. */
  async function open(path: string) {
    const html = await (await admin.fetch(path)).text();
    const [, value = ""] = new RegExp(`name="${SAVED_FIELD}" value="([^"]*)"`).exec(html) ?? [];
    const startingPoint = { [SAVED_FIELD]: value.replaceAll("&quot;", '"') };
    return (fields: Record<string, string>) => admin.post(path, { ...startingPoint, ...fields });
  }

  const { id } = await makeClient();
  const saveUser = await open(`/admin/users/${id}/edit`);
  await db.user.update({ where: { id }, data: { company: "Example Ltd" } });
  await saveUser({ firstName: "Test", lastName: "Client", phone: "555-0100", company: "" });
  const user = await db.user.findUnique({ where: { id } });
  expect(user).toMatchObject({ phone: "555-0100", company: "Example Ltd" });

  const person = { firstName: "Test", lastName: "Lead", email: "lead@example.com", phone: "" };
  const lead = await db.lead.create({
    data: { ...person, serviceCategory: "crm-solutions", createdAt: new Date() },
  });
  const saveLead = await open(`/admin/leads/${lead.id}`);
  await db.lead.updateMany({ data: { notes: "Called on Monday" } });
  await saveLead({ status: "won", notes: "" });
  expect(await db.lead.findFirst()).toMatchObject({ status: "won", notes: "Called on Monday" });
});
