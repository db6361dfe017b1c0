import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { DomainError } from "~/domain/basics/errors";
import { inquiryCategories } from "~/domain/leads/categories.server";
import { receiveInquiry, responsePromise } from "~/domain/leads/receive.server";
import { inquirySchema } from "~/domain/leads/schemas";
import { publishedSite } from "~/domain/pages/store.server";
import { ContactForm } from "~/ui/marketing/contact/contact-form";
import { ContactPanel } from "~/ui/marketing/contact/contact-panel";
import { NotFound } from "~/ui/marketing/not-found";
import { PageHero } from "~/ui/marketing/page-hero";
import { addressBefore, sourceOf, TRAIL_FIELDS, trailSchema } from "~/web/pages/lead-source.server";
import { describePage } from "~/web/pages/seo.server";
import { missingPage, siteFor } from "~/web/pages/site.server";
import { organizationData } from "~/web/pages/structured-data.server";
import { handleForm, whenMissing } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { limitRate } from "~/web/request/rate-limit.server";
import { redirectWithToast } from "~/web/request/toast.server";
import { publicMeta } from "~/web/shared/meta";

export const meta = publicMeta;

export const loader = guard("public", async (visit) => {
  const site = await siteFor(visit);
  if (site.hiddenPaths.includes("/contact")) return missingPage(visit, site);
  const copy = site.pages.contact;
  const chosen = visit.url.searchParams.get("service");
  const service = site.services.find(({ slug }) => slug === chosen);
  const categories = inquiryCategories(site);
  const onlyCategory = categories.length === 1 ? categories[0]?.id : undefined;
  return json({
    meta: describePage(site, {
      ...copy,
      path: "/contact",
      structuredData: [organizationData(site)],
    }),
    copy,
    categories,
    cameFrom: addressBefore(visit),
    preselection: { category: service?.group ?? onlyCategory, service: service?.name },
  });
});

function refuseAsClosed(): never {
  throw new DomainError(
    "This form is closed, so your message was not sent. Please email or call us.",
    { code: "not_found" },
  );
}

export const action = guard("public", (visit) => {
  // Before the fields are judged, since the categories may have gone with the page.
  if (publishedSite().hiddenPaths.includes("/contact"))
    return handleForm(visit, z.unknown(), refuseAsClosed);
  return handleForm(
    visit,
    inquirySchema.and(trailSchema),
    async ({ cameFrom, landedOn, ...inquiry }, { actor }) => {
      await limitRate("contact", { address: visit.address, account: inquiry.email });
      await receiveInquiry(actor, inquiry, sourceOf(visit, { cameFrom, landedOn }));
      return redirectWithToast("/contact", {
        title: "Message Sent!",
        description: responsePromise(),
      });
    },
    {
      countsAs: "contact",
      incidentalFields: TRAIL_FIELDS,
      invalidToast: whenMissing({
        title: "Missing Information",
        description: "Please fill in all required fields.",
      }),
      unexpectedText: "There was an error sending your message. Please try again.",
    },
  );
});

export default function Contact(): ReactNode {
  const data = useLoaderData<typeof loader>();
  if ("missing" in data) return <NotFound copy={data.missing} />;
  const { copy, categories, preselection, cameFrom } = data;
  return (
    <>
      <PageHero hero={copy.hero} />
      <div className="site-width grid grid-cols-1 gap-4 py-8 sm:py-16 lg:grid-cols-[7fr_4fr] lg:gap-6">
        <section className="rounded-card border bg-white p-5 sm:p-10">
          <h2 className="mb-7 text-3xl">{copy.form.heading}</h2>
          <ContactForm
            prompt={copy.form.prompt}
            categories={categories}
            preselection={preselection}
            cameFrom={cameFrom}
          />
        </section>
        <ContactPanel panel={copy.panel} actions={copy.actions} />
      </div>
    </>
  );
}
