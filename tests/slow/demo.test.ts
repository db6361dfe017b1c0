import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { hourbank } from "../../sandbox/site/command";
import { HttpClient } from "../../sandbox/site/http";
import { freePort } from "../../sandbox/site/server";
import { waitFor } from "../../sandbox/site/wait";

test("the demo seeds sound books, shows its mail, and removes its data on leaving", async () => {
  const env = { PATH: process.env.PATH, PORT: String(await freePort()), DATA_DIR: "/not/this" };
  const demo = spawn(process.execPath, ["build/demo/main.js"], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void demo.kill());
  let output = "";
  demo.stdout.on("data", (chunk) => (output += chunk));
  await waitFor("the demo", () => output.includes("Ctrl+C") || demo.exitCode !== null, 100_000);
  const printed = (label: string) => output.match(`${label} +(.*)`)![1]!.split(/ +/);

  const site = { url: `http://127.0.0.1:${env.PORT}` };
  for (const [role, path, text] of [
    ["Client", "/consultant/hours", "Renewed the certificate"],
    ["Member", "/consultant/sessions", "Demo Consultant"],
    ["Billing", "/consultant/billing", "Starter Package"],
    ["Admin", "/admin/sessions", "running"],
    ["Consultant", "/admin", "Sample Outfitters"],
    ["Bookkeeper", "/admin/payments", "Sample Outfitters"],
  ] as const) {
    const [email = "", password] = printed(role);
    expect(await (await HttpClient.signedIn(site, { email }, password)).read(path)).toContain(text);
  }

  const inbox = new HttpClient({ url: printed("Mail that the site sends")[0]! });
  await waitFor("a receipt", async () => /receipt/i.test(await inbox.read("/")));

  const toClient = /To client@example.com · <a href="([^"]+)">Reply/;
  const [, replyPath] = await waitFor("a mail about a ticket", async () =>
    toClient.exec(await (await inbox.fetch("/")).text()),
  );
  expect((await inbox.post(replyPath!, { words: "It is three now." })).status).toBe(303);
  await waitFor("the notice to staff", async () => /Re: \[Ticket/.test(await inbox.read("/")));

  const receiver = new HttpClient({ url: printed("Webhooks that it sends")[0]! });
  await waitFor("a webhook", async () =>
    (await receiver.read("/")).includes('"type":"booking.made"'),
  );

  const [DATA_DIR = ""] = printed("  Data");
  expect(await hourbank(["check"], { DATA_DIR })).toMatchObject({ code: 0 });
  demo.kill("SIGINT");
  await once(demo, "exit");
  expect(fs.existsSync(DATA_DIR)).toBe(false);
}, 150_000);
