import { redirect } from "@remix-run/node";
import { signOut } from "~/web/pages/auth.server";
import { guard } from "~/web/request/gate.server";

// A GET must change nothing, or any page could sign a visitor out with an image.
export const loader = guard("open", () => redirect("/"));

export const action = guard("open", signOut);
