import { json } from "@remix-run/node";
import type { ReactNode } from "react";
import { guard } from "~/web/gate.server";

export const loader = guard("admin", () => json(null));

export default function Overview(): ReactNode {
  return <h1 className="text-3xl">Overview</h1>;
}
