import { openAttachment } from "~/domain/tickets/attachments.server";
import { download } from "~/web/request/download.server";
import { guardResource } from "~/web/request/resource.server";
import { pacedTo } from "~/web/server/backpressure.server";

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
