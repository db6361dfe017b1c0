import { readAttachment } from "~/domain/tickets/attachments.server";
import { download } from "~/web/download.server";
import { actsAsAdmin, guard } from "~/web/gate.server";

export const loader = guard("user", async ({ user, param }) => {
  const file = await readAttachment(param("attachmentId"), actsAsAdmin(user) ? null : user.id);
  return download(file.name, file.contentType, file.bytes);
});
