import type { Interceptor } from "~/internals/remix/intercept.server";
import { log } from "~/platform/log.server";

/** Nothing above the edge catches, so a fault in it would end the process for everybody. */
export function surviving(handle: Interceptor): Interceptor {
  return (request, response, next) => {
    try {
      handle(request, response, next);
    } catch (error) {
      log.error({ err: error }, "request failed at the edge");
      if (response.headersSent) response.destroy();
      else response.writeHead(500, { "Content-Type": "text/plain" }).end("Something went wrong.");
    }
  };
}
