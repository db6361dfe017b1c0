// Loaded with `node --import` before the product. Adds a `PostNote` to a file for each post.
import { randomUUID } from "node:crypto";
import { subscribe } from "node:diagnostics_channel";
import fs from "node:fs";

const file = new URL(import.meta.url).searchParams.get("file");
/** Remix makes a request of its own from Node's, and this header ties the two together. */
const ID_HEADER = "x-noted-post";
const formsById = new Map();

/**
 * Some actions refuse with a redirect, and only their toast says so.
 * @param {import("node:http").ServerResponse} response
 * @returns {boolean}
 */
function isRefusal(response) {
  if (![200, 204, 303].includes(response.statusCode)) return true;
  const toast = /hourbank-toast=([^.;]+)/.exec(String(response.getHeader("Set-Cookie")))?.[1];
  return atob(decodeURIComponent(toast ?? "")).includes('"tone":"error"');
}

subscribe("http.server.request.start", ({ request, response }) => {
  if (request.method !== "POST") return;
  const { url, headers } = request;
  const isPlainForm = !/[?&]_data=/.test(url) && headers["content-length"] !== "0";
  const id = randomUUID();
  headers[ID_HEADER] = id;

  // Before the answer leaves, since a test may kill the server as soon as it has that.
  const writeHead = response.writeHead;
  response.writeHead = (...args) => {
    writeHead.apply(response, args);
    const isAccepted = isPlainForm && !isRefusal(response);
    fs.appendFileSync(file, `${JSON.stringify({ url, ...formsById.get(id), isAccepted })}\n`);
    formsById.delete(id);
    return response;
  };
});

subscribe("hourbank.form", ({ request, intents, intent }) => {
  formsById.set(request.headers.get(ID_HEADER), { intents, intent });
});
