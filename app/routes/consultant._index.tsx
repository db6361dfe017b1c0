import { json } from "@remix-run/node";
import type { ReactNode } from "react";
import { guard } from "~/web/gate.server";

export const loader = guard("user", () => json(null));

export default function Dashboard(): ReactNode {
  return <h1 className="text-3xl">Dashboard</h1>;
}
