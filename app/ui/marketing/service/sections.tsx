import clsx from "clsx";
import { ArrowRight, Check } from "lucide-react";
import type { ReactNode } from "react";
import type { Copy } from "~/domain/pages/schemas";
import type { ServicePage } from "~/domain/pages/site.server";
import { groupSurface } from "../group-colors";
import { IntroCallButton, PageButton } from "../page-link";
import { Prose } from "../prose";
import { Section, SectionIntro } from "../section";
import { Timeline } from "../timeline";

interface Props {
  page: ServicePage;
  labels: Copy<"services">["labels"];
}

/** The contact form, with this service chosen. */
export function inquiryPath(page: ServicePage): string {
  return `/contact?service=${page.slug}`;
}

function Included({ page, labels }: Props): ReactNode {
  if (page.feature.items.length === 0) return null;
  return (
    <div className={clsx("rounded-card rounded-tr-[4.5rem] p-6 sm:p-9", groupSurface(page.color))}>
      <h3 className="text-2xl">{labels.included}</h3>
      <ul className="mt-4">
        {page.feature.items.map((item) => (
          <li key={item} className="flex gap-3 border-t border-ink/20 py-3 font-medium last:pb-0">
            <Check className="mt-0.5 size-5 shrink-0" />
            {item}
          </li>
        ))}
      </ul>
    </div>
  );
}

export function Feature({ page, labels }: Props): ReactNode {
  const { feature, cta, stats } = page;
  if (!feature.heading && feature.paragraphs.length + feature.items.length + stats.length === 0)
    return null;
  return (
    <Section className="grid grid-cols-1 items-start gap-x-20 gap-y-10 lg:grid-cols-[7fr_5fr]">
      <div>
        <h2 className="text-title">{feature.heading}</h2>
        <Prose blocks={feature.paragraphs} className="lede mt-5" />
        <div className="mt-9 flex flex-wrap gap-3 max-sm:flex-col">
          <PageButton to={inquiryPath(page)} label={cta.primary} size="lg">
            <ArrowRight />
          </PageButton>
          <IntroCallButton variant="secondary" size="lg" />
          <PageButton to="/projects" label={cta.secondary} variant="secondary" size="lg" />
        </div>
      </div>
      <div className="grid grid-cols-1 gap-3">
        <Included page={page} labels={labels} />
        {stats.length > 0 && (
          <dl className="grid grid-cols-2 gap-3">
            {stats.map(({ value, label }, index) => (
              <div
                key={index}
                className="surface-ink flex flex-col-reverse justify-end gap-1 rounded-card p-5 last:odd:col-span-2 sm:px-9 sm:py-7"
              >
                <dt className="text-sm text-mist">{label}</dt>
                <dd className="font-display text-title font-semibold">{value}</dd>
              </div>
            ))}
          </dl>
        )}
      </div>
    </Section>
  );
}

/** `icons` holds a CSS image for each benefit, in order. */
export function Benefits({ page, labels, icons }: Props & { icons: string[] }): ReactNode {
  if (page.benefits.length === 0) return null;
  return (
    <Section surface="white">
      <SectionIntro intro={{ eyebrow: labels.benefitsEyebrow, heading: labels.benefits }} />
      <ul
        className={clsx(
          "mt-10 grid gap-4 sm:grid-cols-2",
          ![2, 4].includes(page.benefits.length) && "lg:grid-cols-3",
        )}
      >
        {page.benefits.map(({ title, text }, index) => (
          <li key={index} className="rounded-card bg-paper p-6 sm:p-8">
            <span
              className={clsx(
                "grid size-12 place-items-center rounded-full rounded-tr-sm",
                groupSurface(page.color),
              )}
            >
              <span className="size-6 bg-current" style={{ maskImage: icons[index] }} />
            </span>
            <h3 className="mt-5 text-xl sm:mt-8">{title}</h3>
            <p className="mt-2 text-muted">{text}</p>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function ServiceProcess({ page, labels }: Props): ReactNode {
  if (!page.process) return null;
  const { heading, cta, steps } = page.process;
  return (
    <Section className="split">
      <div className="lg:sticky lg:top-28">
        <SectionIntro intro={{ eyebrow: labels.process, heading }}>
          <PageButton to={inquiryPath(page)} label={cta} size="lg" className="mt-8" />
        </SectionIntro>
      </div>
      <Timeline entries={steps.map((step) => ({ ...step, when: step.duration }))} />
    </Section>
  );
}
