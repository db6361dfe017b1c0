import * as tar from "tar";
import { storeBackup } from "~/domain/backups/create.server";
import { makeAdmin, PASSWORD } from "../../sandbox/samples/factories";
import { expect, expectAccessible, test, toast } from "../support/browser";

test("an admin makes a backup and downloads it with their password", async ({ page, signIn }) => {
  await signIn(await makeAdmin());
  await page.goto("/admin/backups");
  await page.getByRole("button", { name: "Back Up Now" }).click();
  await expect(toast(page)).toContainText("Backup created");

  await page.getByRole("link", { name: "Download" }).click();
  await page.getByLabel("Current Password").fill("not my password");
  await page.getByRole("button", { name: "Download" }).click();
  await expect(page.getByRole("dialog")).toContainText("That is not your current password");

  await page.getByLabel("Current Password").fill(PASSWORD);
  const downloading = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download" }).click();
  const names: string[] = [];
  const file = await (await downloading).path();
  await tar.list({ file, onReadEntry: ({ path }) => names.push(path) });
  expect(names).toEqual(["manifest.json", "hourbank.db", "session-secret"]);
});

test("the backup pages are accessible @js @release", async ({ page, signIn }) => {
  await signIn(await makeAdmin());
  const name = await storeBackup("daily");
  for (const path of ["/admin/backups", `/admin/backups/${name}`]) {
    await page.goto(path);
    await expectAccessible(page);
  }
});
