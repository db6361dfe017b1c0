/** Reads the links and forms of a page, as React writes them. */

export interface PageForm {
  method: "GET" | "POST";
  action: string;
  intent?: string;
  /** What a browser would send untouched. Null for an unticked box or a file. */
  fields: Record<string, string | null>;
}

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', "#x27": "'" };
const CONTROL = /<input\b([^>]*)>|<(select|textarea|button)\b([^>]*)>(.*?)<\/\2>/gs;

function decode(text: string): string {
  return text.replace(/&(amp|lt|gt|quot|#x27);/g, (_entity, name: string) => ENTITIES[name]!);
}

function attributesIn(tag: string): Record<string, string | undefined> {
  const pairs = [...tag.matchAll(/([\w-]+)="([^"]*)"/g)];
  return Object.fromEntries(pairs.map(([, name, value]) => [name, decode(value!)]));
}

function chosenOption(select: string): string {
  const options = (select.match(/<option\b[^>]*>/g) ?? []).map(attributesIn);
  return (options.find((option) => "selected" in option) ?? options[0])?.value ?? "";
}

/** One form for each `intent` that its buttons can send. */
function readForm(tag: string, body: string, page: string): PageForm[] {
  const fields: PageForm["fields"] = {};
  const intents: (string | undefined)[] = [];
  for (const [, input, kind, other, content = ""] of body.matchAll(CONTROL)) {
    const { name, type, value, checked, disabled } = attributesIn(input ?? other!);
    if (!name || disabled !== undefined) continue;
    if (name === "intent") intents.push(value);
    else if (kind === "select") fields[name] = chosenOption(content);
    else if (kind === "textarea") fields[name] = decode(content);
    else if (type === "file") fields[name] = null;
    else if (type !== "checkbox" && type !== "radio") fields[name] ??= value ?? "";
    else if (checked === undefined) fields[name] ??= null;
    else fields[name] = value ?? "on";
  }
  const attributes = attributesIn(tag);
  const method = attributes.method === "post" ? "POST" : "GET";
  const action = attributes.action ?? page;
  if (intents.length === 0) return [{ method, action, fields }];
  return intents.map((intent) => ({ method, action, intent, fields }));
}

export function formsIn(html: string, page: string): PageForm[] {
  const forms = [...html.matchAll(/<form\b([^>]*)>(.*?)<\/form>/gs)];
  return forms.flatMap(([, tag, body]) => readForm(tag!, body!, page));
}

/** Those within the site. */
export function linksIn(html: string): string[] {
  const links = (html.match(/<a\b[^>]*>/g) ?? []).map((tag) => attributesIn(tag).href ?? "");
  return [
    ...new Set(links.filter((href) => href.startsWith("/")).map((href) => href.split("#")[0]!)),
  ];
}
