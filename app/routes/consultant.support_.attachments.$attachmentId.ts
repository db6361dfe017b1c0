import { readAttachment } from "~/domain/tickets/attachments.server";
import { download } from "~/web/download.server";
import { actsAsAdmin } from "~/web/gate.server";
import { guardResource } from "~/web/resource.server";

export const loader = guardResource("user", "/consultant/support", async ({ user, param }) => {
  const file = await readAttachment(param("attachmentId"), actsAsAdmin(user) ? null : user.id);
  return download(file.name, file.contentType, file.bytes);
});
