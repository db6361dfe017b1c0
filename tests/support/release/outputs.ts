/** What a site says about its data. */
import { type HttpClient, textOf } from "../../../sandbox/site/http";
import { pdfText } from "../pdf";
import { linksIn } from "./markup";
import type { Visitors } from "./visitors";

/** By address: a page's amounts of time, a CSV's or a PDF's lines, or parsed JSON. */
export type Outputs = Record<string, unknown>;

const BALANCE = /\d+h \d+m (available|of \d+h \d+m used|reserved)/g;

async function read(who: HttpClient, address: string): Promise<unknown> {
  const response = await who.fetch(address);
  if (response.status !== 200) throw new Error(`${address} answered ${response.status}.`);
  const type = response.headers.get("Content-Type") ?? "";
  if (type.includes("json")) return response.json();
  if (type.includes("csv")) return (await response.text()).trimEnd().split(/\r?\n/);
  if (type.includes("html")) return (await textOf(response)).match(BALANCE);

  const text = await pdfText(new Uint8Array(await response.arrayBuffer()));
  return text.replaceAll(new URL(response.url).origin, "(the site)").split("\n");
}

export async function readOutputs(visitors: Visitors, addresses: string[]): Promise<Outputs> {
  const outputs: Outputs = {};
  for (const address of addresses) {
    outputs[address] = await read(
      visitors[address.startsWith("/admin") ? "admin" : "client"],
      address,
    );
  }
  return outputs;
}

export async function outputAddresses(
  { admin }: Visitors,
  documentIds: string[],
): Promise<string[]> {
  const links = linksIn(await (await admin.fetch("/admin/data")).text());
  return [
    "/consultant/hours",
    "/consultant/hours/purchases",
    "/consultant/hours/statement.csv",
    "/consultant/hours/statement.pdf",
    "/consultant/settings/data",
    ...documentIds.map((id) => `/consultant/billing/documents/${id}`),
    ...links.filter((link) => link.startsWith("/admin/data/export/")),
    "/admin/data/template",
  ];
}
