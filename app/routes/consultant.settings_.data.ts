import { userDataJson } from "~/domain/privacy/my-data.server";
import { pacedTo } from "~/internals/remix/backpressure.server";
import { download } from "~/web/request/download.server";
import { guardResource } from "~/web/request/resource.server";

export const loader = guardResource("user", "/consultant/settings", ({ actor, request }) =>
  download("my-data.json", "application/json", pacedTo(request, userDataJson(actor))),
);
