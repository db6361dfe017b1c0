import type { ReactNode } from "react";
import { formatMoney } from "~/domain/basics/format";
import { testPrice } from "~/domain/catalog/products";
import { useRoot } from "../../hooks/use-root";
import { Badge } from "../../kit/badge";
import { Card } from "../../kit/card";
import { DialogLink } from "../../kit/dialog";
import { ActionButton } from "../../kit/form";
import { Time } from "../../kit/time";
import { BrowserTestModeSwitch } from "../../shell/test-mode-switch";

interface ModeProps {
  name: string;
  isOn: boolean;
  control: ReactNode;
  children: ReactNode;
}

function Mode({ name, isOn, control, children }: ModeProps): ReactNode {
  return (
    <div className="py-4 text-sm not-first-of-type:border-t first-of-type:pt-0 last:pb-0">
      <div className="flex items-center justify-between gap-4">
        <h3 className="font-sans tracking-normal">{name}</h3>
        <Badge tone={isOn ? "orange" : "grey"}>{isOn ? "On" : "Off"}</Badge>
      </div>
      <p className="mt-1 mb-3 text-muted">{children}</p>
      {control}
    </div>
  );
}

interface ModesCardProps {
  /** Null while global test mode is off. */
  testModeEndsAt: string | null;
}

export function ModesCard({ testModeEndsAt }: ModesCardProps): ReactNode {
  const { maintenance, user } = useRoot();
  const price = formatMoney(testPrice());
  return (
    <Card id="modes" title="Site Modes">
      <div>
        <Mode
          name="Maintenance Mode"
          isOn={maintenance}
          control={
            <ActionButton
              intent="maintenance"
              failureText="Failed to update maintenance mode. Please try again."
              hidden={{ enabled: String(!maintenance) }}
              busyLabel="Updating..."
            >
              {maintenance ? "End Maintenance" : "Start Maintenance"}
            </ActionButton>
          }
        >
          Everyone but staff sees the maintenance page. A payment under way is still credited.
        </Mode>
        <Mode
          name="Global Test Mode"
          isOn={testModeEndsAt !== null}
          control={
            <DialogLink to="test-mode">
              {testModeEndsAt ? "End Global Test Mode" : "Start Global Test Mode"}
            </DialogLink>
          }
        >
          Every price is {price} for every visitor. It ends by itself{" "}
          {testModeEndsAt ? (
            <>
              on <Time at={testModeEndsAt} />
            </>
          ) : (
            "after 24 hours"
          )}
          .
        </Mode>
        <Mode
          name="Test Mode in This Browser"
          isOn={Boolean(user?.testMode)}
          control={<BrowserTestModeSwitch />}
        >
          Prices are {price} for you alone, until you stop or sign out.
        </Mode>
      </div>
    </Card>
  );
}
