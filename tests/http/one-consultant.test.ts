import { expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { adminTicketPath } from "~/domain/tickets/ticket";
import { createProject } from "~/domain/work/projects.server";
import { makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { HttpClient } from "../../sandbox/site/http";
import { freshSite } from "../support/domain";
import { taxSiteAt, VAT } from "../support/invoices";
import { makeTicket } from "../support/tickets";

test("assigning, projects and tax appear only once there is a choice to make", async () => {
  const site = await freshSite();
  const client = await makeClient();
  const owner = await HttpClient.signedIn(site, await makeAdmin());
  const questions = Object.entries({
    "/admin": "Unassigned",
    "/admin/support-tickets": "Assigned to Me",
    [adminTicketPath(await makeTicket(client))]: "Assignee",
    "/admin/time/unbilled?settle=invoice": "One Line for Each",
    "/admin/reports": "Net and tax by rate",
  });
  for (const [path, text] of questions) expect(await owner.read(path), path).not.toContain(text);

  await makeAdmin();
  await taxSiteAt(VAT);
  await createProject({ actor: SYSTEM, client: client.id, name: "Shop", budgetMinutes: null });
  for (const [path, text] of questions) expect(await owner.read(path), path).toContain(text);
});

test("the set-up checklist folds while work is waiting", async () => {
  const owner = await HttpClient.signedIn(await freshSite(), await makeAdmin());
  async function isOpen(path: string): Promise<boolean> {
    const html = await (await owner.fetch(path)).text();
    return /<details open=""[^>]*><summary[^>]*><h2[^>]*>Set-Up Checklist/.test(html);
  }
  expect(await isOpen("/admin")).toBe(true);

  await makeTicket(await makeClient());
  expect(await isOpen("/admin")).toBe(false);
  expect(await isOpen("/admin?checklist")).toBe(true);
});
