import { json } from "@remix-run/node";
import { Scripts, useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { db } from "~/platform/db/client.server";

export const loader = async (): Promise<Response> =>
  json(await db.user.findFirst({ select: { email: true } }));

/** The least that a Remix page with a database can do. */
export default function EmptyPage(): ReactNode {
  return (
    <html lang="en">
      <body>
        {useLoaderData<{ email: string }>().email}
        <Scripts />
      </body>
    </html>
  );
}
