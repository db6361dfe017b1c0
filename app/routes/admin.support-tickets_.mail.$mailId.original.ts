import { INCOMING_MAIL_PATH } from "~/domain/mail-in/incoming";
import { openOriginal } from "~/domain/mail-in/lists.server";
import { pacedTo } from "~/internals/remix/backpressure.server";
import { download } from "~/web/request/download.server";
import { guardResource } from "~/web/request/resource.server";

export const loader = guardResource(
  "staff:site.manage",
  INCOMING_MAIL_PATH,
  async ({ request, actor, param }) => {
    const { fileName, contentType, content } = await openOriginal(actor, param("mailId"));
    return download(fileName, contentType, pacedTo(request, content));
  },
);
