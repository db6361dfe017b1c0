import { expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { refundPayment } from "~/domain/refunds/refund.server";
import { businessDate } from "~/domain/settings/books.server";
import { makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { HttpClient } from "../../sandbox/site/http";
import { freshSite } from "../support/domain";
import { fee, invoice, QUEBEC, taxSiteAt, transfer } from "../support/invoices";

test("a bookkeeper reads the money reports, their rows and their files", async () => {
  const site = await freshSite();
  const period = `from=${businessDate()}&to=2999-12-31`;
  await taxSiteAt(QUEBEC);
  const orderId = await invoice(await makeClient({ firstName: "=1+1" }), [fee(14_000)]);
  const paymentId = await transfer(orderId, 10_000);
  await refundPayment({ actor: SYSTEM, paymentId, amountCents: 1000 });
  const staff = await HttpClient.signedIn(site, await makeAdmin({ staffRole: "bookkeeper" }));
  const page = (path: string) => staff.read(`/admin/reports/${path}&${period}`);
  const file = async (name: string) =>
    (await staff.fetch(`/admin/reports/${name}.csv?${period}`)).text();

  expect(await page("receivables?")).toMatch(
    /Invoiced \$160\.97 Paid \$100\.00 .*Closing \$60\.97/,
  );
  expect(await page("receivables?rows=closing&age=over-90")).toMatch(/INV-00001.*\$60\.97/);
  expect(await page("tax?basis=payment")).toMatch(/Total \$90\.00.*QST 9\.975%/);
  expect(await page("cash?rows=refunds")).toMatch(/INV-00001.*\$10\.00/);

  expect(await file("receivables")).toContain("'=1+1 Client,0,0,0,0,60.97,60.97,0,60.97,");
  expect(await file("tax")).toContain(
    "GST 5% + QST 9.975%,140,-8.7,20.97,-1.3,131.3,19.67,150.97,",
  );
  expect(await file("cash")).toMatch(/Payment,.*,100,,100,.*\n.*Refund,.*,-10,,-10,/s);

  for (const path of [
    "receivables?rows=closing&age=x",
    "receivables?rows=paid&kind=x",
    "tax?rows=x",
    "cash?rows=constructor",
  ]) {
    expect((await staff.fetch(`/admin/reports/${path}`)).status, path).toBe(404);
  }
});
