import { guard } from "~/web/gate.server";
import { liveStream } from "~/web/live.server";

export const loader = guard("user", ({ user, request }) => liveStream(user, request.signal));
