import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import https from "node:https";
import os from "node:os";
import path from "node:path";

function selfSignedCertificate(): { key: Buffer; cert: Buffer } {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "hourbank-tls-"));
  const request = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost";
  const args = `${request} -keyout key -out cert`.split(" ");
  execFileSync("openssl", args, { cwd: folder, stdio: "ignore" });
  const read = (name: string): Buffer => fs.readFileSync(path.join(folder, name));
  const certificate = { key: read("key"), cert: read("cert") };
  fs.rmSync(folder, { recursive: true });
  return certificate;
}

/**
 * Ends TLS and passes requests to `target` as nginx does by default: under the target's own Host,
 * with the peer's address added to `X-Forwarded-For`. Returns the function that stops it.
 */
export async function startTlsProxy(port: number, target: string): Promise<() => void> {
  const proxy = https.createServer(selfSignedCertificate(), (request, response) => {
    const chain = [request.headers["x-forwarded-for"], request.socket.remoteAddress];
    const headers = {
      ...request.headers,
      host: new URL(target).host,
      "x-forwarded-proto": "https",
      "x-forwarded-for": chain.filter(Boolean).join(", "),
    };
    const onward = http.request(target, { path: request.url, method: request.method, headers });
    onward.on("response", (answer) => {
      answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers));
    });
    onward.on("error", () => response.destroy());
    request.pipe(onward);
  });
  await once(proxy.listen(port, "127.0.0.1"), "listening");
  return () => proxy.close().closeAllConnections();
}
