import type { ReactNode } from "react";
import { formatCount, formatInstant } from "~/domain/basics/format";
import type { LinkedCall } from "~/domain/intro-calls/visitor-page.server";
import type { ZoneChoice } from "~/web/pages/booking.server";
import { useRoot } from "../hooks/use-root";
import { Button } from "../kit/button";
import { Facts } from "../kit/card";
import { Form, FormActions } from "../kit/form";
import { Notice } from "../kit/notice";
import { TimeChooser } from "../scheduling/time-chooser";
import { ZoneForm } from "../scheduling/zone-form";
import { BookAgain, Panel } from "./notes";

const TITLES: Record<LinkedCall["stage"], string> = {
  unconfirmed: "Confirm your call",
  taken: "That time is no longer available",
  booked: "Your call is booked",
  closed: "This call can no longer be changed",
  cancelled: "This call is cancelled",
};

function NextStep({ call }: { call: LinkedCall }): ReactNode {
  if (call.stage === "taken") return <p>Choose another below. We still have your details.</p>;
  if (call.stage === "unconfirmed") {
    return (
      <Form intent="confirm">
        <FormActions>
          <Button size="lg" busyLabel="Confirming..." className="max-sm:w-full">
            Confirm Call
          </Button>
        </FormActions>
      </Form>
    );
  }
  if (call.stage !== "booked")
    return <BookAgain label="Book Another Time" timeZone={call.timeZone} />;
  return (
    <p>
      The invitation comes by email.{" "}
      {!call.meetingLink && "We will write to you before the call to say how to join it."}
    </p>
  );
}

/** Not where Confirm Call was, or a second tap on that would cancel the call. */
function CancelForm({ call }: { call: LinkedCall }): ReactNode {
  return (
    <Form
      intent="cancel"
      hidden={{ shownStartsAt: call.startsAt }}
      className="grid gap-4 border-t pt-5"
    >
      <FormActions>
        <Button variant="secondary" busyLabel="Cancelling...">
          Cancel Call
        </Button>
        <p className="text-sm text-muted">This gives up your time at once.</p>
      </FormActions>
    </Form>
  );
}

/** What a mailed link opens. */
export function CallPage({ call, zone }: { call: LinkedCall; zone: ZoneChoice }): ReactNode {
  const { phone } = useRoot().site;
  const { stage, startsAt, timeZone, meetingLink, replaces, picker } = call;
  const isBooked = stage === "booked";
  const link = meetingLink && (
    <a href={meetingLink} rel="noreferrer" className="link wrap-anywhere">
      {meetingLink}
    </a>
  );
  return (
    <div className={picker && "grid grid-cols-1 items-start gap-4 lg:gap-6 xl:grid-cols-[1fr_2fr]"}>
      <Panel title={TITLES[stage]} isWide={Boolean(picker)}>
        <Facts
          facts={[
            ["When", formatInstant(startsAt, timeZone)],
            ["Length", formatCount(call.minutes, "minute")],
            ["With", call.consultant],
            ["Join at", link],
          ]}
        />
        {replaces && (
          <Notice tone="yellow">
            Confirming cancels the call that you have on {formatInstant(replaces, timeZone)}.
          </Notice>
        )}
        <NextStep call={call} />
      </Panel>
      {picker && (
        <Panel title={isBooked ? "Move or cancel it" : "Choose another time"} isWide>
          <TimeChooser
            picker={picker}
            intent={isBooked ? "move" : "confirm-other"}
            hidden={{ shownStartsAt: startsAt }}
            zoneForm={<ZoneForm zone={zone} />}
            whenFull={`Try another month, or call us at ${phone}.`}
          >
            <FormActions>
              <Button variant={stage === "taken" ? "primary" : "secondary"} busyLabel="Booking...">
                {isBooked ? "Move Call" : "Book This Time"}
              </Button>
            </FormActions>
          </TimeChooser>
          {isBooked && <CancelForm call={call} />}
        </Panel>
      )}
    </div>
  );
}
