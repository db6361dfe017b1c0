import { writeFeed } from "~/domain/calendars/feed.server";
import { download } from "~/web/request/download.server";
import { guard } from "~/web/request/gate.server";
import { tokenParam } from "~/web/shared/urls";

export const loader = guard("open", async ({ url }) =>
  download("calendar.ics", "text/calendar; charset=utf-8", await writeFeed(tokenParam(url))),
);
