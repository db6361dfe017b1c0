import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import type { Copy } from "~/domain/pages/schemas";
import { useRoot } from "../hooks/use-root";
import { GroupMark } from "./group-mark";
import { PageHero } from "./page-hero";
import { PageButton } from "./page-link";

export function NotFound({ copy }: { copy: Copy<"notFound"> }): ReactNode {
  const { menu } = useRoot().frame;
  return (
    <>
      <PageHero hero={copy.hero} />
      <div className="site-width py-12 sm:py-20">
        <h2 className="text-3xl">{copy.heading}</h2>
        <div className="mt-6 flex flex-wrap gap-3">
          <PageButton to="/" label={copy.links.home} />
          <PageButton to="/consult" label={copy.links.consult} variant="secondary" />
          <PageButton to="/consultant" label={copy.links.portal} variant="secondary" />
          <PageButton to="/contact" label={copy.links.contact} variant="secondary" />
        </div>
        <div className="mt-12 grid gap-8 empty:hidden sm:grid-cols-2 lg:grid-cols-4">
          {menu.map((group) => (
            <div key={group.id} className="border-t pt-5">
              <h3 className="mb-2 flex items-center gap-2.5 text-xl">
                <GroupMark color={group.color} />
                {group.name}
              </h3>
              {group.links.map(({ to, label }) => (
                <Link
                  key={to}
                  to={to}
                  className="block py-1.5 text-muted hover:text-brand hover:underline"
                >
                  {label}
                </Link>
              ))}
            </div>
          ))}
        </div>
      </div>
    </>
  );
}
