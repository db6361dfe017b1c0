/** Uses a page's own forms, as a browser without script does. */
import { expect } from "vitest";
import { type HttpClient, textOf } from "../../sandbox/site/http";
import { formsIn } from "./release/markup";

interface FormChoice {
  intent?: string;
  /** Fields that tell it from the page's other forms, such as a row's id. */
  having?: Record<string, string>;
}

type Typed = Record<string, string | File>;

const pathOf = (address: string) => new URL(address, "http://localhost").pathname;

function bodyOf(fields: Typed): FormData | Record<string, string> {
  const entries = Object.entries(fields);
  if (!entries.some(([, value]) => value instanceof File)) return fields as Record<string, string>;
  const body = new FormData();
  for (const [name, value] of entries) body.set(name, value);
  return body;
}

/** Finds a form that posts to its own page. Sending it must succeed. */
export async function openForm(who: HttpClient, page: string, { intent, having }: FormChoice = {}) {
  const form = formsIn(await (await who.fetch(page)).text(), page).find(
    (each) =>
      each.method === "POST" &&
      each.intent === intent &&
      pathOf(each.action) === pathOf(page) &&
      Object.entries(having ?? {}).every(([name, value]) => each.fields[name] === value),
  );
  if (!form) throw new Error(`${page} has no form ${JSON.stringify({ intent, having })}`);

  return async function send(typed: Typed = {}): Promise<Response> {
    expect(Object.keys(form.fields)).toEqual(expect.arrayContaining(Object.keys(typed)));
    const fields = Object.entries({ intent, ...form.fields, ...typed });
    const sent = Object.fromEntries(fields.filter(([, value]) => (value ?? null) !== null));
    const response = await who.post(form.action, bodyOf(sent as Typed));
    expect(response.status, await textOf(response.clone())).toBeLessThan(400);
    return response;
  };
}

export async function submitForm(
  who: HttpClient,
  page: string,
  { typed, ...choice }: FormChoice & { typed?: Typed } = {},
): Promise<Response> {
  return (await openForm(who, page, choice))(typed);
}
