import { openBackup } from "~/domain/backups/admin.server";
import { pacedTo } from "~/internals/remix/backpressure.server";
import { download } from "~/web/request/download.server";
import { guardResource } from "~/web/request/resource.server";

export const loader = guardResource(
  "staff:site.manage",
  "/admin/backups",
  ({ request, user, param }) => {
    const { name, sizeBytes, content } = openBackup(user, param("name"));
    const response = download(name, "application/gzip", pacedTo(request, content));
    // With it, a browser can tell a broken download from a whole one.
    response.headers.set("Content-Length", String(sizeBytes));
    return response;
  },
);
