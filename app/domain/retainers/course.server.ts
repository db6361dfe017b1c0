/** Pausing, ending and going on again. Each takes effect with the next period. */
import { now } from "~/platform/clock";
import type { Prisma, Retainer, Tx } from "~/platform/db/client.server";
import type { Permission } from "../access/permissions";
import { isAgency, type Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { addDays } from "../basics/days";
import { DomainError } from "../basics/errors";
import { formatDate } from "../basics/format";
import { renewalAfter } from "../periods/calendar";
import { describeKeptHours } from "../periods/terms";
import { businessDate } from "../settings/books.server";
import { transactOnce } from "../submissions/once.server";
import { auditRetainer, findUnended, type StepAsShown } from "./find.server";
import { clearHold } from "./holds.server";
import { mailNews, mailTerms, tellAgency } from "./mails.server";
import { catchUp } from "./renew.server";
import { goesOn, hasBegun } from "./standing";

/** A page from before a renewal promised a day that has gone. */
async function findAsShown(tx: Tx, step: StepAsShown, permission: Permission): Promise<Retainer> {
  const retainer = await findUnended(tx, step, permission);
  if (retainer.renewsOn === step.renewsOn) return retainer;
  throw new DomainError(
    `The retainer has moved on since this page was opened, and its next period now begins on ${formatDate(retainer.renewsOn)}. Nothing was changed.`,
  );
}

async function setCourse(
  tx: Tx,
  actor: Principal,
  { id }: Retainer,
  data: Prisma.RetainerUpdateInput,
): Promise<void> {
  const retainer = await tx.retainer.update({ where: { id }, data });
  // A renewal that was waiting now has nothing to wait for.
  await (retainer.endedAt ? clearHold(tx, retainer) : catchUp(tx, actor, retainer));
}

export function pauseRetainer(step: StepAsShown): Promise<void> {
  const { actor } = step;
  authorize(actor, "payments.manage");
  return transactOnce(actor, async (tx): Promise<undefined> => {
    const retainer = await findAsShown(tx, step, "payments.manage");
    const { name, renewsOn } = retainer;
    if (!goesOn(retainer))
      throw new DomainError(`This retainer is already ${retainer.endsOn ? "ending" : "paused"}.`);
    if (!hasBegun(retainer))
      throw new DomainError("This retainer has not started. End it, and start another later.");

    const from = formatDate(renewsOn);
    await auditRetainer(tx, retainer, {
      actor,
      action: "retainer.paused",
      summary: `Paused the retainer ${name} from ${from}`,
    });
    await mailNews(tx, retainer, `Your retainer ${name} pauses on ${from}`, {
      paragraphs: [
        `From then on it brings no new hours and no fee, until we resume it. ${describeKeptHours(retainer)}`,
      ],
    });
    await setCourse(tx, actor, retainer, { pausedFromOn: renewsOn });
  });
}

/** Its last day if it were ended now, or null if no period is running and it would end at once. */
export function lastDayIfEnded(retainer: Retainer): string | null {
  const { renewsOn, pausedFromOn } = retainer;
  const isIdle = !hasBegun(retainer) || (pausedFromOn !== null && pausedFromOn < renewsOn);
  return isIdle ? null : addDays(renewsOn, -1);
}

/** For staff, and for the client's managers. */
export function endRetainer(step: StepAsShown): Promise<void> {
  const { actor } = step;
  return transactOnce(actor, async (tx): Promise<undefined> => {
    const retainer = await findAsShown(tx, step, "retainers.cancel");
    const { name } = retainer;
    if (retainer.endsOn)
      throw new DomainError(`This retainer already ends on ${formatDate(retainer.endsOn)}.`);

    const lastDay = lastDayIfEnded(retainer);
    const today = businessDate();
    const endsOn = lastDay ?? today;
    const when = lastDay && lastDay >= today ? `ends on ${formatDate(lastDay)}` : "has ended";
    await auditRetainer(tx, retainer, {
      actor,
      action: "retainer.cancelled",
      summary: `Cancelled the retainer ${name}, which ${when}`,
    });
    await mailNews(tx, retainer, `Your retainer ${name} ${when}`, {
      paragraphs: [
        `There is no further fee, and any overage is still invoiced. ${describeKeptHours(retainer)}`,
      ],
    });
    if (!isAgency(actor))
      await tellAgency(tx, retainer, `A client has cancelled the retainer ${name}`, `It ${when}.`);
    await setCourse(tx, actor, retainer, {
      endsOn,
      isEndedByClient: !isAgency(actor),
      endedAt: lastDay ? null : now(),
    });
  });
}

/** Takes back an end that has not come yet, or else a pause. A client can take back only its own cancellation. */
export function resumeRetainer(step: StepAsShown): Promise<void> {
  const { actor } = step;
  return transactOnce(actor, async (tx): Promise<undefined> => {
    const retainer = await findAsShown(tx, step, "retainers.cancel");
    const { id, name, endsOn } = retainer;
    if (goesOn(retainer)) throw new DomainError("This retainer is neither paused nor ending.");
    if (!isAgency(actor) && !(endsOn && retainer.isEndedByClient)) {
      throw new DomainError("Only we can resume this retainer. Please contact us.");
    }

    // The months of a pause are never billed, also if the job has yet to pass them.
    const yesterday = addDays(businessDate(), -1);
    const renewsOn =
      retainer.renewsOn > yesterday
        ? retainer.renewsOn
        : renewalAfter(yesterday, retainer.renewalDay);
    const data = endsOn
      ? { endsOn: null, isEndedByClient: false }
      : { pausedFromOn: null, renewsOn };
    const resumed = await tx.retainer.update({ where: { id }, data });
    const news = goesOn(resumed)
      ? `Its next period begins on ${formatDate(renewsOn)}.`
      : `It no longer ends, but pauses on ${formatDate(renewsOn)}.`;
    await auditRetainer(tx, resumed, {
      actor,
      action: "retainer.resumed",
      summary: `Resumed the retainer ${name}. ${news}`,
    });
    await mailTerms(tx, resumed, `Your retainer ${name} goes on`, news);
    if (!isAgency(actor))
      await tellAgency(tx, resumed, `A client is keeping the retainer ${name}`, news);
  });
}

/** For a client that is being closed, whose orders are withdrawn and whose work is written off. */
export async function endRetainersOf(tx: Tx, actor: Principal, clientId: string): Promise<void> {
  for (const retainer of await tx.retainer.findMany({ where: { clientId, endedAt: null } })) {
    await clearHold(tx, retainer);
    await tx.retainer.update({
      where: { id: retainer.id },
      data: { endsOn: businessDate(), endedAt: now() },
    });
    await auditRetainer(tx, retainer, {
      actor,
      action: "retainer.ended",
      summary: "Ended a retainer of a client that was closed",
    });
  }
}
