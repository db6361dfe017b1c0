/** Sends forms in a fixed order, and says how each was answered. */
import type { Installation } from "./installation";
import { formsIn, type PageForm } from "./markup";
import { codeFor, type Visitors } from "./visitors";

/** A value that only the running site knows, such as the id of something just made. */
export const FROM_PAGE = "(as on the page)";
/** The two-factor code for the secret that the page shows. */
export const APP_CODE = "(the app's code)";

export interface FormUse {
  as: keyof Visitors;
  /** With `*` at its end, the address that starts so in the answer to the form before. */
  page: string;
  /** A GET form is looked for and not sent. */
  method?: "GET";
  intent?: string;
  /** Where it posts, if not to its page. */
  action?: string;
  /** No page of the fixture shows this form, so it is sent without being looked for. */
  unseen?: true;
  /** Null is not sent. */
  fields: Record<string, string | null>;
  file?: { field: string; name: string; text: string };
}

export interface OpenForm {
  address: string;
  html: string;
  form?: PageForm;
}

const pathOf = (address: string) => address.split(/[?#]/)[0];

function findForm(use: FormUse, address: string, html: string): PageForm | undefined {
  return formsIn(html, address).find(
    ({ method, intent, action }) =>
      method === (use.method ?? "POST") &&
      intent === use.intent &&
      pathOf(action) === pathOf(use.action ?? address),
  );
}

export class FormSender {
  private readonly pages = new Map<string, string>();
  private last?: { as: keyof Visitors; location: string | null; html: string };

  constructor(
    private readonly site: Installation,
    private readonly visitors: Visitors,
  ) {}

  private async htmlAt(as: keyof Visitors, address: string): Promise<string> {
    return (await this.visitors[as].fetch(address)).text();
  }

  private async addressOf(page: string): Promise<string> {
    if (!page.endsWith("*")) return page;
    const start = page.slice(0, -1);
    const { as, location, html } = this.last!;
    if (location?.startsWith(start)) return location;
    const text = location ? await this.htmlAt(as, location) : html;
    return start + (text.split(start)[1]?.match(/^[\w.-]+/)?.[0] ?? "");
  }

  async open(use: FormUse): Promise<OpenForm> {
    const address = await this.addressOf(use.page);
    if (use.unseen) return { address, html: "" };
    const html = await this.htmlAt(use.as, address);
    this.pages.set(`${use.as} ${address}`, html);
    return { address, html, form: findForm(use, address, html) };
  }

  /** As `open`, but an earlier copy of the page will do if it has the form and no value is read. */
  async reopen(use: FormUse): Promise<OpenForm> {
    const html = this.pages.get(`${use.as} ${use.page}`) ?? "";
    const form = findForm(use, use.page, html);
    const readsPage = Object.values(use.fields).some(
      (value) => value === FROM_PAGE || value === APP_CODE,
    );
    return form && !readsPage ? { address: use.page, html, form } : this.open(use);
  }

  private valueOf(name: string, value: string, { html, form }: OpenForm): string {
    if (value === FROM_PAGE) return form?.fields[name] ?? "";
    if (value !== APP_CODE) return value;
    return codeFor(
      /\b[A-Z2-7]{32}\b/.exec(html.replace(/(?<=[A-Z2-7]{4}) /g, ""))?.[0] ?? "",
      this.site,
    );
  }

  /** Posts the fields of `use` and no others. Resolves to the status, with where it leads or the faulty fields. */
  async send(use: FormUse, opened: OpenForm): Promise<string> {
    const fields: Record<string, string> = use.intent ? { intent: use.intent } : {};
    for (const [name, value] of Object.entries(use.fields)) {
      if (value !== null) fields[name] = this.valueOf(name, value, opened);
    }
    const body = use.file ? withFile(fields, use.file) : fields;
    const response = await this.visitors[use.as].post(use.action ?? opened.address, body);
    const location = response.headers.get("Location");
    this.last = { as: use.as, location, html: await response.text() };
    const detail = location ? [this.placeOf(location)] : faultyFields(this.last.html);
    return [response.status, ...detail].join(" ");
  }

  /** Without what differs from run to run. */
  private placeOf(location: string): string {
    const { pathname } = new URL(location, this.site.url);
    return pathname.replace(/(?<=\/)[^/]*\d[^/]*/g, ":id");
  }
}

/** From the page's data, since a field that the page does not show can be at fault too. */
function faultyFields(html: string): string[] {
  return Object.keys(JSON.parse(/"fieldErrors":(\{.*?\})/.exec(html)?.[1] ?? "{}"));
}

function withFile(fields: Record<string, string>, file: NonNullable<FormUse["file"]>): FormData {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  body.set(file.field, new File([file.text], file.name));
  return body;
}
