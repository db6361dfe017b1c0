import displayFont from "@fontsource-variable/bricolage-grotesque/files/bricolage-grotesque-latin-wght-normal.woff2?url";
import textFont from "@fontsource-variable/instrument-sans/files/instrument-sans-latin-wght-normal.woff2?url";
import type { LinksFunction, MetaFunction } from "@remix-run/node";
import { Links, Meta, Outlet, Scripts, ScrollRestoration } from "@remix-run/react";
import type { ReactNode } from "react";
import stylesheet from "~/ui/styles.css?url";
import { ConnectionWatch } from "./ui/connection/connection-watch";
import { useBrand } from "./ui/hooks/use-brand";
import { useHydrated } from "./ui/hooks/use-hydrated";
import { useSiteFormats } from "./ui/hooks/use-site-formats";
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
];

export function Layout({ children }: { children: ReactNode }): ReactNode {
  const isHydrated = useHydrated();
  const { style, themeColor = "#0c2420", query = "" } = useBrand() ?? {};
  useSiteFormats();
  return (
    <html lang="en" style={style} data-hydrated={isHydrated || undefined}>
      <head>
        <meta charSet="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="theme-color" content={themeColor} />
        <Meta />
        <Links />
        <link rel="icon" href={`/favicon.ico${query}`} sizes="32x32" />
        <link rel="icon" href={`/favicon.svg${query}`} type="image/svg+xml" />
        <link rel="apple-touch-icon" href={`/apple-touch-icon.png${query}`} />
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
