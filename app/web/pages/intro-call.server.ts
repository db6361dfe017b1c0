/** The loader and action of `/book`. With a `token` it is the page of one call. */
import { json, type MetaDescriptor, type TypedResponse } from "@remix-run/node";
import { z } from "zod";
import { formatInstant } from "~/domain/basics/format";
import { timeZoneOptions } from "~/domain/basics/time-zones";
import { instantField } from "~/domain/calendars/fields";
import { cancelByLink, moveByLink } from "~/domain/intro-calls/change.server";
import { confirmIntroCall } from "~/domain/intro-calls/confirm.server";
import { assertOffered } from "~/domain/intro-calls/find.server";
import { requestIntroCall } from "~/domain/intro-calls/request.server";
import { callRequestSchema, shownTimeSchema, timeSchema } from "~/domain/intro-calls/schemas";
import {
  type LinkedCall,
  openCallLink,
  pickerForVisitor,
} from "~/domain/intro-calls/visitor-page.server";
import { INTRO_CALL_PATH } from "~/domain/pages/addresses";
import type { Hero } from "~/domain/pages/schemas";
import type { Site } from "~/domain/pages/site.server";
import type { Picker } from "~/domain/scheduling/picker.server";
import { settings } from "~/domain/settings/store.server";
import { form, handleForm, handleForms } from "../request/forms.server";
import type { Visit } from "../request/gate.server";
import { limitRate } from "../request/rate-limit.server";
import { redirectWithToast } from "../request/toast.server";
import type { FormFailure } from "../shared/messages";
import { tokenParam, withQuery } from "../shared/urls";
import { chosenZone, type ZoneChoice } from "./booking.server";
import { keepSourceInAddress, sourceOf, TRAIL_FIELDS, trailSchema } from "./lead-source.server";
import { describePage } from "./seo.server";

type View =
  | { kind: "choose"; picker: Picker; zone: ZoneChoice }
  | { kind: "sent"; startsAt: string; heldUntil: string | null; timeZone: string }
  | { kind: "call"; call: LinkedCall; zone: ZoneChoice }
  | { kind: "dead-link" };

export interface IntroCallData {
  meta: MetaDescriptor[];
  hero: Hero;
  view: View;
}

function instantParam({ url }: Visit, name: string): string | null {
  return instantField("").safeParse(url.searchParams.get(name)).data?.toISOString() ?? null;
}

async function viewOfLink(visit: Visit): Promise<View> {
  const { month, day } = Object.fromEntries(visit.url.searchParams);
  const timeZone = chosenZone(visit);
  const call = await openCallLink(tokenParam(visit.url), { month, day, timeZone });
  if (!call) return { kind: "dead-link" };
  const zones = call.picker ? timeZoneOptions(call.timeZone) : [];
  return { kind: "call", call, zone: { timeZone: call.timeZone, zones, detectsZone: false } };
}

async function viewOfOffer(visit: Visit): Promise<View> {
  const timeZone = chosenZone(visit) ?? visit.timeZone;
  const startsAt = instantParam(visit, "asked");
  if (startsAt) return { kind: "sent", startsAt, heldUntil: instantParam(visit, "held"), timeZone };

  keepSourceInAddress(visit);
  const { month, day } = Object.fromEntries(visit.url.searchParams);
  const detectsZone = !visit.user?.timeZone && !visit.url.searchParams.has("tz");
  return {
    kind: "choose",
    picker: await pickerForVisitor({ month, day, timeZone }),
    zone: { timeZone, zones: timeZoneOptions(timeZone), detectsZone },
  };
}

/** Null while intro calls are off. The link of a call that exists works even then. */
export async function loadIntroCall(
  visit: Visit,
  site: Site,
): Promise<TypedResponse<IntroCallData> | null> {
  const isOffered = site.frame.introCall !== undefined;
  const token = tokenParam(visit.url);
  if (!isOffered && !token) return null;
  const view = await (token ? viewOfLink(visit) : viewOfOffer(visit));
  const isDead = view.kind === "dead-link";
  if (!isOffered && isDead) return null;

  const minutes = view.kind === "call" ? view.call.minutes : settings().introCalls.minutes;
  const hero = {
    ...site.pages.contact.hero,
    name: "Free Intro Call",
    headline: token ? "Your call with us" : "Start with a conversation",
    lede: `${minutes} minutes, free of charge, and no account needed.`,
  };
  const seo = { title: "Book a Free Intro Call", description: "", keywords: [] };
  const meta = describePage(site, { path: INTRO_CALL_PATH, seo, hero });
  if (view.kind !== "choose") meta.push({ name: "robots", content: "noindex" });
  return json({ meta, hero, view }, isDead ? 404 : 200);
}

function submitRequest(visit: Visit): Promise<TypedResponse<FormFailure>> {
  assertOffered();
  const timeZone = chosenZone(visit) ?? visit.timeZone;
  return handleForm(
    visit,
    callRequestSchema.merge(trailSchema),
    async (values, { actor }) => {
      await limitRate("contact", { address: visit.address, account: values.email });
      const source = sourceOf(visit, values);
      const held = await requestIntroCall(actor, { ...values, timeZone, source });
      const asked = values.startsAt.toISOString();
      return redirectWithToast(withQuery(INTRO_CALL_PATH, { asked, held, tz: timeZone }), {
        title: "Check Your Email",
        description: `The link is on its way to ${values.email}.`,
      });
    },
    { countsAs: "contact", incidentalFields: TRAIL_FIELDS },
  );
}

function submitChange(visit: Visit): Promise<TypedResponse<FormFailure>> {
  const token = tokenParam(visit.url);
  const timeZone = chosenZone(visit) ?? undefined;

  /** Each change sends mail, so even the holder of a link has only so many. */
  async function change(
    title: string,
    step: () => Promise<{ startsAt: Date; timeZone: string }>,
  ): Promise<TypedResponse<never>> {
    await limitRate("introCallLink", { address: visit.address, account: token });
    const call = await step();
    const description = formatInstant(call.startsAt, call.timeZone);
    return redirectWithToast(withQuery(INTRO_CALL_PATH, { token }), { title, description });
  }

  return handleForms(visit, {
    confirm: form(z.object({}), () =>
      change("Call Booked", () => confirmIntroCall(token, { timeZone })),
    ),
    "confirm-other": form(timeSchema, (values) =>
      change("Call Booked", () => confirmIntroCall(token, { ...values, timeZone })),
    ),
    move: form(timeSchema.merge(shownTimeSchema), (values) =>
      change("Time Saved", () => moveByLink(token, { ...values, timeZone })),
    ),
    cancel: form(shownTimeSchema, (values) =>
      change("Call Cancelled", () => cancelByLink(token, values)),
    ),
  });
}

export function submitIntroCall(visit: Visit): Promise<TypedResponse<FormFailure>> {
  return tokenParam(visit.url) ? submitChange(visit) : submitRequest(visit);
}
