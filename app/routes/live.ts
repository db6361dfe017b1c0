import { guard } from "~/web/request/gate.server";
import { liveStream } from "~/web/server/live.server";

export const loader = guard("user", ({ user, request }) => liveStream(user, request.signal));
