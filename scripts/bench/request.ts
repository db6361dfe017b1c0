import { once } from "node:events";
import http from "node:http";

export const BROWSER_HEADERS = { "Accept-Encoding": "gzip, deflate, br" };

const agent = new http.Agent({ keepAlive: true, timeout: 4000 });

export interface Target {
  url: string;
  cookie?: string;
}

export async function open({ url, cookie = "" }: Target): Promise<http.IncomingMessage> {
  const request = http.get(url, { agent, headers: { ...BROWSER_HEADERS, Cookie: cookie } });
  const [response] = (await once(request, "response")) as [http.IncomingMessage];
  if (response.statusCode !== 200) throw new Error(`${url} answered ${response.statusCode}`);
  return response;
}

/** Milliseconds to the last byte, which is not decompressed. */
export async function timeRequest(target: Target): Promise<number> {
  const started = performance.now();
  await once((await open(target)).resume(), "end");
  return performance.now() - started;
}
