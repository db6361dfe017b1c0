import type { MetaFunction } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { CallPage } from "~/ui/intro-calls/call-page";
import { DeadLink, RequestSent } from "~/ui/intro-calls/notes";
import { RequestForm } from "~/ui/intro-calls/request-form";
import { NotFound } from "~/ui/marketing/not-found";
import { PageHero } from "~/ui/marketing/page-hero";
import { loadIntroCall, submitIntroCall } from "~/web/pages/intro-call.server";
import { missingPage, siteFor } from "~/web/pages/site.server";
import { guard } from "~/web/request/gate.server";
import { publicMeta } from "~/web/shared/meta";

// Not `publicMeta` itself, which would put the page, with its free times, into the cache.
export const meta: MetaFunction = (args) => publicMeta(args);

export const loader = guard("public", async (visit) => {
  const site = await siteFor(visit);
  return (await loadIntroCall(visit, site)) ?? missingPage(visit, site);
});

export const action = guard("public", (visit) => submitIntroCall(visit));

export default function BookIntroCall(): ReactNode {
  const data = useLoaderData<typeof loader>();
  if ("missing" in data) return <NotFound copy={data.missing} />;
  const { hero, view } = data;
  return (
    <>
      <PageHero hero={hero} isBrief />
      <div className="site-width grid grid-cols-1 gap-4 py-5 sm:py-16 lg:gap-6">
        {view.kind === "choose" && <RequestForm {...view} />}
        {view.kind === "sent" && <RequestSent {...view} />}
        {view.kind === "call" && <CallPage {...view} />}
        {view.kind === "dead-link" && <DeadLink />}
      </div>
    </>
  );
}
