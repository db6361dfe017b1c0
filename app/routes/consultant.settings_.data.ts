import { userDataJson } from "~/domain/privacy/my-data.server";
import { download } from "~/web/request/download.server";
import { guardResource } from "~/web/request/resource.server";
import { pacedTo } from "~/web/server/backpressure.server";

export const loader = guardResource("user", "/consultant/settings", ({ actor, request }) =>
  download("my-data.json", "application/json", pacedTo(request, userDataJson(actor))),
);
