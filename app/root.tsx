import displayFont from "@fontsource-variable/bricolage-grotesque/files/bricolage-grotesque-latin-wght-normal.woff2?url";
import textFont from "@fontsource-variable/instrument-sans/files/instrument-sans-latin-wght-normal.woff2?url";
import type { LinksFunction, MetaFunction } from "@remix-run/node";
import { Links, Meta, Outlet, Scripts, ScrollRestoration } from "@remix-run/react";
import type { ReactNode } from "react";
import stylesheet from "~/ui/styles.css?url";
import { ConnectionWatch } from "./ui/connection/connection-watch";
import { useHydrated } from "./ui/hooks/use-hydrated";
import { ToastProvider } from "./ui/kit/toast";
import { PublicShell } from "./ui/marketing/public-shell";
import { ErrorPage } from "./ui/shell/error-page";
import { loadRoot } from "./web/pages/root-data.server";
import { privateMeta } from "./web/shared/meta";

export const loader = loadRoot;

// Every page sets its own, so this one shows only with an error.
export const meta: MetaFunction = privateMeta("Page unavailable");

export const links: LinksFunction = () => [
  ...[displayFont, textFont].map((href) => ({
    rel: "preload",
    as: "font",
    type: "font/woff2",
    crossOrigin: "anonymous" as const,
    href,
  })),
  { rel: "stylesheet", href: stylesheet },
  { rel: "icon", href: "/favicon.ico", sizes: "32x32" },
  { rel: "icon", href: "/favicon.svg", type: "image/svg+xml" },
  { rel: "apple-touch-icon", href: "/apple-touch-icon.png" },
];

export function Layout({ children }: { children: ReactNode }): ReactNode {
  const isHydrated = useHydrated();
  return (
    <html lang="en" data-hydrated={isHydrated || undefined}>
      <head>
        <meta charSet="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="theme-color" content="#0c2420" />
        <Meta />
        <Links />
      </head>
      <body>
        <a href="#main" className="skip-link">
          Skip to content
        </a>
        <ToastProvider>
          <ConnectionWatch />
          {children}
        </ToastProvider>
        <ScrollRestoration />
        <Scripts />
      </body>
    </html>
  );
}

export default function App(): ReactNode {
  return <Outlet />;
}

export function ErrorBoundary(): ReactNode {
  return <ErrorPage shell={PublicShell} />;
}
