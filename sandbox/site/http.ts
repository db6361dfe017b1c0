import { PASSWORD } from "../samples/factories";

/** For a lone request. The server may drop an idle connection just as the next one picks it up. */
export const NO_KEEP_ALIVE = { Connection: "close" };

/** A program's view of the site: it keeps cookies and follows no redirect. */
export class HttpClient {
  private readonly cookies = new Map<string, string>();

  constructor(private readonly site: { url: string }) {}

  static async signedIn(
    site: { url: string },
    user: { email: string },
    password = PASSWORD,
  ): Promise<HttpClient> {
    const client = new HttpClient(site);
    const response = await client.post(
      "/admin/login",
      { email: user.email, password },
      NO_KEEP_ALIVE,
    );
    if (response.status !== 303) throw new Error(`Sign-in answered ${response.status}`);
    client.cookies.delete("hourbank-toast");
    return client;
  }

  get cookieHeader(): string {
    return [...this.cookies].map(([name, value]) => `${name}=${value}`).join("; ");
  }

  async fetch(path: string, init: RequestInit = {}): Promise<Response> {
    const headers = new Headers(init.headers);
    if (this.cookies.size > 0) headers.set("Cookie", this.cookieHeader);
    const response = await fetch(new URL(path, this.site.url), {
      ...init,
      headers,
      redirect: "manual",
    });
    for (const cookie of response.headers.getSetCookie()) {
      const [, name = "", value = ""] = /^([^=]+)=([^;]*)/.exec(cookie) ?? [];
      if (/Max-Age=0/i.test(cookie)) this.cookies.delete(name);
      else this.cookies.set(name, value);
    }
    return response;
  }

  post(
    path: string,
    fields: Record<string, string> | FormData = {},
    headers: Record<string, string> = {},
  ): Promise<Response> {
    const body = fields instanceof FormData ? fields : new URLSearchParams(fields);
    return this.fetch(path, { method: "POST", body, headers });
  }

  /** What a person would read on a page. */
  async read(path: string): Promise<string> {
    return textOf(await this.fetch(path));
  }
}

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', "#x27": "'" };

/** The visible text of an HTML response, without its scripts and their data. */
export async function textOf(response: Response): Promise<string> {
  return (await response.text())
    .replace(/<script.*?<\/script>|<!--.*?-->/gs, "")
    .replace(/<[^>]+>/g, " ")
    .replace(/&(amp|lt|gt|quot|#x27);/g, (entity, name: string) => ENTITIES[name] ?? entity)
    .replace(/\s+/g, " ");
}
