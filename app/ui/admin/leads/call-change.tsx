import type { ReactNode } from "react";
import type { CallChangePage } from "~/domain/intro-calls/staff-page.server";
import { useRoot } from "../../hooks/use-root";
import { Button } from "../../kit/button";
import { Card } from "../../kit/card";
import { Form, FormActions } from "../../kit/form";
import { ConsultantChoices } from "../../scheduling/parties";
import { TimeChooser } from "../../scheduling/time-chooser";
import { CallNotice } from "./call-notice";

export function CallChange({ call, picker, ...parties }: CallChangePage): ReactNode {
  const { canSendMail } = useRoot();
  const told = canSendMail
    ? "They are told by email."
    : "Email is not set up, so tell them yourself.";
  const shownStartsAt = call.startsAt;
  const hasChoice = parties.consultants.length > 0;
  return (
    <>
      <CallNotice call={call} />
      {picker && (
        <>
          <Card
            title="Move the Call"
            description={hasChoice && "To another time, another consultant, or both."}
            className="@container"
          >
            <ConsultantChoices parties={parties} />
            <TimeChooser
              picker={picker}
              intent="move"
              hidden={{ shownStartsAt, calendarId: parties.consultant }}
              whenFull={`Try another month${hasChoice ? " or consultant" : ""}.`}
            >
              <FormActions>
                <Button busyLabel="Moving...">Move Call</Button>
                <p className="text-sm text-muted">{told}</p>
              </FormActions>
            </TimeChooser>
          </Card>
          <Card
            title="Cancel the Call"
            description={`This cannot be undone. The lead stays. ${told}`}
          >
            <Form intent="cancel" hidden={{ shownStartsAt }}>
              <FormActions>
                <Button variant="danger" busyLabel="Cancelling...">
                  Cancel Call
                </Button>
              </FormActions>
            </Form>
          </Card>
        </>
      )}
    </>
  );
}
