import { writeFeed } from "~/domain/scheduling/feed.server";
import { download } from "~/web/download.server";
import { guard } from "~/web/gate.server";
import { tokenParam } from "~/web/urls";

export const loader = guard("open", async ({ url }) =>
  download("calendar.ics", "text/calendar; charset=utf-8", await writeFeed(tokenParam(url))),
);
