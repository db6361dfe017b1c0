import http from "node:http";

const { BODY = "", HEADERS = "{}", PORT, HOST } = process.env;
const body = Buffer.from(BODY, "base64");
const headers = JSON.parse(HEADERS);

http
  .createServer((_request, response) => response.writeHead(200, headers).end(body))
  .listen(Number(PORT), HOST);
