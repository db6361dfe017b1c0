import { json } from "@remix-run/node";
import type { ReactNode } from "react";
import { guard } from "~/web/gate.server";

export const loader = guard("public", () => json(null));

export default function Home(): ReactNode {
  return <h1 className="text-3xl">Home</h1>;
}
