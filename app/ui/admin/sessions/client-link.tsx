import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { type ClientLabel, clientPath } from "~/domain/accounts/client-label";

export function ClientLink({ client }: { client: Pick<ClientLabel, "id" | "name"> }): ReactNode {
  return (
    <Link to={clientPath(client.id)} className="hover:underline">
      {client.name}
    </Link>
  );
}
