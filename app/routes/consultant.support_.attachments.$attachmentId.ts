import { openAttachment } from "~/domain/tickets/attachments.server";
import { download } from "~/web/request/download.server";
import { actsAsAdmin } from "~/web/request/gate.server";
import { guardResource } from "~/web/request/resource.server";
import { pacedTo } from "~/web/server/backpressure.server";

export const loader = guardResource(
  "user",
  "/consultant/support",
  async ({ request, user, param }) => {
    const file = await openAttachment(param("attachmentId"), actsAsAdmin(user) ? null : user.id);
    const response = download(file.fileName, file.contentType, pacedTo(request, file.content));
    response.headers.set("Content-Length", String(file.sizeBytes));
    return response;
  },
);
