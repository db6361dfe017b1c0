import { redirect } from "@remix-run/node";
import { signOut } from "~/web/auth.server";
import { guard } from "~/web/gate.server";

// A GET must change nothing, or any page could sign a visitor out with an image.
export const loader = guard("open", () => redirect("/"));

export const action = guard("open", signOut);
