import type { ReactNode } from "react";
import { formatCount } from "~/domain/basics/format";
import type { BookedSession } from "~/domain/scheduling/booking-page.server";
import { useServiceName } from "../hooks/use-services";
import { Facts } from "../kit/card";
import { Time } from "../kit/time";

/** Says which session a confirmation is about. */
export function SessionFacts(props: { session: BookedSession; showsClient?: boolean }): ReactNode {
  const serviceName = useServiceName();
  const { client, consultant, service, minutes, startsAt } = props.session;
  return (
    <div className="rounded-control bg-paper p-4">
      <Facts
        facts={[
          ["Client", props.showsClient && client],
          ["Consultant", consultant],
          ["Service", serviceName(service)],
          ["Length", formatCount(minutes, "minute")],
          ["When", startsAt ? <Time at={startsAt} /> : "No time chosen"],
        ]}
      />
    </div>
  );
}
