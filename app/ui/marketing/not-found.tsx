import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { notFound } from "~/content/pages/not-found";
import { serviceMenu } from "~/domain/catalog/service-menu";
import { ButtonLink } from "../kit/button";
import { GroupMark } from "./group-mark";
import { PageHero } from "./page-hero";

export function NotFound(): ReactNode {
  return (
    <>
      <PageHero name="Page Not Found" hero={notFound.hero} />
      <div className="site-width py-12 sm:py-20">
        <h2 className="text-3xl">{notFound.heading}</h2>
        <div className="mt-6 flex flex-wrap gap-3">
          <ButtonLink to="/">Return Home</ButtonLink>
          <ButtonLink to="/consult" variant="secondary">
            Book Consultation
          </ButtonLink>
          <ButtonLink to="/consultant" variant="secondary">
            Client Portal
          </ButtonLink>
          <ButtonLink to="/contact" variant="secondary">
            Contact Us
          </ButtonLink>
        </div>
        <div className="mt-12 grid gap-8 sm:grid-cols-2 lg:grid-cols-4">
          {serviceMenu.map((group) => (
            <div key={group.id} className="border-t pt-5">
              <h3 className="mb-2 flex items-center gap-2.5 text-xl">
                <GroupMark group={group.id} />
                {group.name}
              </h3>
              {group.services.map(({ slug, name }) => (
                <Link
                  key={slug}
                  to={`/services/${slug}`}
                  className="block py-1.5 text-muted hover:text-brand hover:underline"
                >
                  {name}
                </Link>
              ))}
            </div>
          ))}
        </div>
      </div>
    </>
  );
}
