import { openAttachment } from "~/domain/tickets/attachments.server";
import { pacedTo } from "~/internals/remix/backpressure.server";
import { download } from "~/web/request/download.server";
import { guardResource } from "~/web/request/resource.server";

export const loader = guardResource(
  "either:tickets.use",
  "/consultant/support",
  async ({ request, actor, param }) => {
    const file = await openAttachment(actor, param("attachmentId"));
    const response = download(file.fileName, file.contentType, pacedTo(request, file.content));
    response.headers.set("Content-Length", String(file.sizeBytes));
    return response;
  },
);
