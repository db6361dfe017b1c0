import { json } from "@remix-run/node";
import { guard, isHeldByMaintenance } from "~/web/request/gate.server";

export const loader = guard("open", ({ user }) => json({ maintenance: isHeldByMaintenance(user) }));
