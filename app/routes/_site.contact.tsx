import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { contact } from "~/content/pages/contact";
import { findMenuService } from "~/domain/catalog/service-menu";
import { receiveInquiry, RESPONSE_PROMISE } from "~/domain/leads/receive.server";
import { inquirySchema } from "~/domain/leads/schemas";
import { ContactForm } from "~/ui/marketing/contact/contact-form";
import { ContactPanel } from "~/ui/marketing/contact/contact-panel";
import { PageHero } from "~/ui/marketing/page-hero";
import { describePage } from "~/web/pages/seo.server";
import { organizationData } from "~/web/pages/structured-data.server";
import { handleForm, whenMissing } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { limitRate } from "~/web/request/rate-limit.server";
import { redirectWithToast } from "~/web/request/toast.server";
import { publicMeta } from "~/web/shared/meta";

export const meta = publicMeta;

export const loader = guard("public", ({ url }) => {
  const service = findMenuService(url.searchParams.get("service"));
  return json({
    meta: describePage({ ...contact, path: "/contact", structuredData: [organizationData()] }),
    copy: contact,
    preselection: { category: service?.group.id, service: service?.name },
  });
});

export const action = guard("public", (visit) =>
  handleForm(
    visit,
    inquirySchema,
    async (inquiry, { actor }) => {
      await limitRate("contact", { address: visit.address, account: inquiry.email });
      await receiveInquiry(actor, inquiry);
      return redirectWithToast("/contact", {
        title: "Message Sent!",
        description: RESPONSE_PROMISE,
      });
    },
    {
      countsAs: "contact",
      invalidToast: whenMissing({
        title: "Missing Information",
        description: "Please fill in all required fields.",
      }),
      unexpectedText: "There was an error sending your message. Please try again.",
    },
  ),
);

export default function Contact(): ReactNode {
  const { copy, preselection } = useLoaderData<typeof loader>();
  return (
    <>
      <PageHero name="Contact" hero={copy.hero} />
      <div className="site-width grid grid-cols-1 gap-4 py-8 sm:py-16 lg:grid-cols-[7fr_4fr] lg:gap-6">
        <section className="rounded-card border bg-white p-5 sm:p-10">
          <h2 className="mb-7 text-3xl">{copy.formHeading}</h2>
          <ContactForm preselection={preselection} />
        </section>
        <ContactPanel copy={copy} />
      </div>
    </>
  );
}
