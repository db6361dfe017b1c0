import clsx from "clsx";
import { ArrowRight, Check } from "lucide-react";
import type { ReactNode } from "react";
import type { ServicePage } from "~/content/services";
import { ButtonLink } from "../../kit/button";
import { GROUP_COLORS } from "../group-colors";
import { Section, SectionIntro } from "../section";
import { Timeline } from "../timeline";

interface Props {
  page: ServicePage;
}

/** The contact form, with this service chosen. */
export function inquiryPath(page: ServicePage): string {
  return `/contact?service=${page.slug}`;
}

function Included({ page }: Props): ReactNode {
  return (
    <div className={clsx("rounded-card rounded-tr-[4.5rem] p-6 sm:p-9", GROUP_COLORS[page.group])}>
      <h3 className="text-2xl">What you get</h3>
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

export function Feature({ page }: Props): ReactNode {
  const { feature, cta, stats } = page;
  return (
    <Section className="grid grid-cols-1 items-start gap-x-20 gap-y-10 lg:grid-cols-[7fr_5fr]">
      <div>
        <h2 className="text-title">{feature.heading}</h2>
        {feature.paragraphs.map((paragraph) => (
          <p key={paragraph} className="lede mt-5">
            {paragraph}
          </p>
        ))}
        <div className="mt-9 flex flex-wrap gap-3 max-sm:flex-col">
          <ButtonLink to={inquiryPath(page)} size="lg">
            {cta.primary}
            <ArrowRight />
          </ButtonLink>
          <ButtonLink to="/projects" variant="secondary" size="lg">
            {cta.secondary}
          </ButtonLink>
        </div>
      </div>
      <div className="grid grid-cols-1 gap-3">
        <Included page={page} />
        {stats && (
          <dl className="grid grid-cols-2 gap-3">
            {stats.map(({ value, label }) => (
              <div
                key={label}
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
export function Benefits({ page, icons }: Props & { icons: string[] }): ReactNode {
  return (
    <Section surface="white">
      <SectionIntro intro={{ eyebrow: "Benefits", heading: "What that means for you" }} />
      <ul className="mt-10 grid gap-4 sm:grid-cols-2 lg:grid-cols-3">
        {page.benefits.map(({ title, text }, index) => (
          <li key={title} className="rounded-card bg-paper p-6 sm:p-8">
            <span
              className={clsx(
                "grid size-12 place-items-center rounded-full rounded-tr-sm",
                GROUP_COLORS[page.group],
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

export function ServiceProcess({ page }: Props): ReactNode {
  if (!page.process) return null;
  const { heading, cta, steps } = page.process;
  return (
    <Section className="split">
      <div className="lg:sticky lg:top-28">
        <SectionIntro intro={{ eyebrow: "Our process", heading }}>
          <ButtonLink to={inquiryPath(page)} size="lg" className="mt-8">
            {cta}
          </ButtonLink>
        </SectionIntro>
      </div>
      <Timeline entries={steps.map((step) => ({ ...step, when: step.duration }))} />
    </Section>
  );
}
