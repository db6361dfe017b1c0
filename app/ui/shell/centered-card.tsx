import type { ReactNode } from "react";
import { Logo } from "../kit/logo";

interface CenteredCardProps {
  title: string;
  description?: ReactNode;
  children?: ReactNode;
}

/** A page that is one small thing: a sign-in form, a refusal, an error. */
export function CenteredCard({ title, description, children }: CenteredCardProps): ReactNode {
  return (
    <div className="grid w-full grid-cols-1 justify-items-center px-4 py-10 sm:py-16">
      <div className="w-full max-w-md rounded-card rounded-tr-[3.5rem] border bg-white p-6 text-ink [--focus-ring:var(--color-brand)] sm:p-9">
        <h1 className="text-3xl">{title}</h1>
        {description && <p className="mt-2 text-muted">{description}</p>}
        {children && <div className="mt-6 grid grid-cols-1 gap-5">{children}</div>}
      </div>
    </div>
  );
}

/** A shell with no navigation, for pages that stand outside the site. */
export function BareShell({
  siteName,
  children,
}: {
  siteName?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="surface-ink flex min-h-dvh flex-col">
      <header className="site-width flex py-5">{siteName && <Logo name={siteName} />}</header>
      <main id="main" className="grid flex-1 grid-cols-1 content-center pb-16">
        {children}
      </main>
    </div>
  );
}
