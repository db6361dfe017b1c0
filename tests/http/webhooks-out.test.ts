import { expect, test } from "vitest";
import { db } from "~/platform/db/client.server";
import { makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { HttpClient, textOf } from "../../sandbox/site/http";
import { waitFor } from "../../sandbox/site/wait";
import { freshSite } from "../support/domain";
import { makeTicket } from "../support/tickets";
import { SECRET_PATH, startReceiver, verified } from "../support/webhooks";

const PAGE = "/admin/webhooks";

test("an owner connects an endpoint, mends it and deletes it, and it never holds up the server", async () => {
  const receiver = await startReceiver();
  const site = await freshSite({ env: { OUTBOUND_ALLOWED_HOSTS: receiver.host } });
  const owner = await HttpClient.signedIn(site, await makeAdmin());
  async function submit(path: string, fields: Record<string, string>) {
    const response = await owner.post(PAGE + path, fields);
    expect(response.status).toBe(303);
    return response.headers.get("Location")!;
  }
  const arrival = (index: number) => waitFor("a message", () => receiver.received[index]);
  const shownSecret = async (path: string) => /whsec_\S+/.exec(await owner.read(path))![0];
  expect(await owner.read(PAGE)).toContain("No endpoints yet");

  const fields = { intent: "add", url: receiver.url, name: "<b>CRM</b>", format: "standard" };
  const refused = await owner.post(`${PAGE}/new`, fields);
  expect(refused.status).toBe(400);
  expect(await textOf(refused)).toContain("Tick at least one event");
  const adding = { ...fields, "on-ticket-opened": "on", formKey: "twice" };
  const secretPage = await submit("/new", adding);
  expect(await submit("/new", adding)).toBe(secretPage);
  const { id: endpointId } = await db.webhookEndpoint.findFirstOrThrow();

  const first = await shownSecret(secretPage);
  await submit(`/secret/${endpointId}`, { intent: "newSecret" });
  const secret = await shownSecret(secretPage);
  expect(secret).not.toBe(first);
  await submit("", { intent: "test", endpointId });
  expect(verified(secret, await arrival(0)).type).toBe("test");

  receiver.answer = 410;
  const ticketId = await makeTicket(await makeClient());
  expect(verified(secret, await arrival(1)).data).toMatchObject({ ticketId });
  const flag = await waitFor("the flag", () => db.flag.findFirst());
  expect(await owner.read("/admin")).toContain("Webhooks turned off");
  expect(await owner.read(PAGE)).toContain("The webhook <b>CRM</b> was turned off");
  const deliveryId = String((await arrival(1)).headers["webhook-id"]);
  expect(await owner.read(`${PAGE}/message/${deliveryId}`)).toContain('"type": "ticket.opened"');
  await submit("", { flagId: flag.id });

  receiver.answer = () => {};
  await submit(`/edit/${endpointId}`, { ...adding, intent: "save", format: "slack" });
  await submit("", { intent: "on", endpointId });
  await submit("", { intent: "resendFailed", endpointId });
  expect(JSON.parse((await arrival(2)).body).text).toContain("opened by Test Client");
  expect(await site.server.stop("SIGTERM")).toBe(0);
  const output = site.server.output();
  expect(output).toContain("webhook not sent");
  expect(output).not.toContain("stopped with work under way");

  receiver.answer = 200;
  await site.restart();
  await submit("", { intent: "resend", deliveryId });
  expect((await arrival(3)).headers["webhook-id"]).toBe(deliveryId);
  const pages = [PAGE, "/admin/audit"].map(async (path) => (await owner.fetch(path)).text());
  for (const text of [output, ...(await Promise.all(pages))]) {
    expect(text).not.toMatch(new RegExp(`${SECRET_PATH}|whsec_`));
  }

  await submit(`/off/${endpointId}`, { intent: "off" });
  expect(await owner.read(PAGE)).toContain("Turn On");
  await submit(`/delete/${endpointId}`, { intent: "delete" });
  expect(await db.webhookDelivery.count()).toBe(0);
  expect((await owner.fetch(`${PAGE}/edit/${endpointId}`)).status).toBe(404);
});
