import { checkIntegrity } from "~/domain/system/integrity.server";
import { makeAdmin, makeClient, PASSWORD } from "../../sandbox/samples/factories";
import { linkIn } from "../../sandbox/stand-ins/smtp";
import { expect, expectAccessible, test, toast } from "../support/browser";
import { bookIntroCall, CALLER, offerIntroCalls } from "../support/intro-call";
import { fee, taxSiteAt, VAT } from "../support/invoices";
import { pdfText } from "../support/pdf";
import { accept, draftQuote, makeLead, quoteToken, sentQuote } from "../support/quotes";

const EMAIL = CALLER.email;

test("a stranger books a call, accepts a quote, pays the deposit by card and ends in the portal @nojs", async ({
  site,
  page,
  openBrowser,
}) => {
  const admin = await makeAdmin();
  await taxSiteAt(VAT);
  await offerIntroCalls();
  await page.goto("/?utm_campaign=Spring");
  await page.getByRole("link", { name: "Book a Free Call" }).first().click();
  await page.getByLabel("Time Zone").selectOption("Europe/Berlin");
  await page.getByRole("button", { name: "Change" }).click();
  await expect(page.getByText("Times in Europe/Berlin")).toBeVisible();
  expect(await bookIntroCall(page, site)).toMatchObject({ campaign: "spring" });

  const owner = await openBrowser(admin);
  await owner.goto("/admin/leads");
  await owner.getByRole("link", { name: "View the lead from Robin Caller" }).click();
  await owner.getByRole("link", { name: "Write a Quote" }).click();
  await owner.locator('[name="lines[0].description"]').fill("Online shop");
  await owner.locator('[name="lines[0].unitPrice"]').fill("4,000");
  await owner.getByRole("button", { name: "Add Hours" }).click();
  await owner.locator('[name="lines[1].service"]').selectOption("web-development");
  await owner.locator('[name="lines[1].quantity"]').fill("4");
  await owner.getByLabel("Deposit (%)").fill("25");
  await owner.getByRole("button", { name: "Preview and Send" }).click();
  await owner.getByRole("button", { name: "Send Quote" }).click();
  await expect(toast(owner)).toContainText("Q-00001");

  const offer = await site.mailTo(EMAIL, /Quote Q-00001 from/);
  expect(await pdfText(offer.attachments[0]!.content)).toContain("$5,474.00");
  await page.goto(linkIn(offer));
  await page.getByLabel("Your Full Name").fill("Robin Caller");
  await page.getByRole("button", { name: "Accept Quote" }).click();
  await expect(page.getByText("By Robin Caller on")).toBeVisible();

  await site.mailTo("hello@example.com", "Quote Q-00001 was accepted");
  await owner.goto("/admin");
  await owner.getByRole("link", { name: "Accepted quotes to invoice" }).click();
  await owner.getByRole("link", { name: "Quote Q-00001" }).click();
  await owner.getByRole("link", { name: "Open the draft deposit" }).click();
  await owner.getByRole("button", { name: "Preview and Issue" }).click();
  await owner.getByRole("button", { name: "Issue and Send" }).click();

  await page.goto(linkIn(await site.mailTo(EMAIL, /Invoice INV-00001/)));
  await page.getByRole("button", { name: "Pay $1,368.50 by Card" }).click();
  await page.getByRole("button", { name: "Pay", exact: true }).click();
  await expect(page.getByText("Paid in full. Thank you.")).toBeVisible();

  await page.goto(linkIn(await site.mailTo(EMAIL, /Set your password/)));
  await page.getByLabel("New Password").fill(PASSWORD);
  await page.getByRole("button", { name: "Set Password" }).click();
  await page.getByLabel("Email").fill(EMAIL);
  await page.getByLabel("Password", { exact: true }).fill(PASSWORD);
  await page.getByRole("button", { name: "Sign In" }).click();
  await page.getByRole("link", { name: "Quotes" }).click();
  await expect(page.getByRole("row", { name: /Q-00001/ })).toContainText("Accepted");
  await page.getByRole("link", { name: "Billing" }).click();
  await expect(page.getByRole("row", { name: /Deposit of 25%/ })).toContainText("paid");
  expect(await checkIntegrity()).toEqual([]);
});

test("the pages of quotes are accessible @js @release", async ({ page, signIn }) => {
  const [client, lead] = [await makeClient(), await makeLead()];
  const draft = await draftQuote({ lead }, [fee(50_000)]);
  const open = await sentQuote({ client: client.id }, [fee(50_000)], { depositPercent: 30 });
  const accepted = await accept(await sentQuote({ client: client.id }, [fee(50_000)]));

  await signIn(await makeAdmin());
  for (const path of [
    "/admin/quotes",
    `/admin/quotes/${draft}`,
    `/admin/quotes/${draft}?view=preview`,
    `/admin/quotes/${open}`,
    `/admin/quotes/${accepted}`,
    `/admin/leads/${lead}`,
    `/quote/view?token=${await quoteToken(open)}`,
    `/quote/view?token=${await quoteToken(accepted)}`,
  ]) {
    await page.goto(path);
    await expectAccessible(page);
  }

  await signIn(client);
  await page.goto("/consultant/quotes");
  await expectAccessible(page);
});
