import { json } from "@remix-run/node";
import { pingDatabase } from "~/domain/system/ping.server";
import { guard } from "~/web/request/gate.server";

export const loader = guard("open", async () => {
  await pingDatabase();
  return json({ status: "ok" });
});
