import { linkedPdf } from "~/domain/delivery/by-link.server";
import { PDF_TYPE } from "~/platform/pdf/sheet.server";
import { countedToken } from "~/web/pages/invoice-link.server";
import { download } from "~/web/request/download.server";
import { guardResource } from "~/web/request/resource.server";
import { tokenParam, withQuery } from "~/web/shared/urls";

export const loader = guardResource(
  "public",
  (url) => withQuery("/invoice", { token: tokenParam(url) }),
  async (visit) => {
    const { fileName, bytes } = await linkedPdf(
      await countedToken(visit),
      visit.url.searchParams.get("document"),
    );
    const response = download(fileName, PDF_TYPE, bytes);
    response.headers.set("X-Robots-Tag", "noindex");
    return response;
  },
);
