import clsx from "clsx";
import type { ReactNode } from "react";
import type { Balance } from "~/domain/ledger/balance.server";
import { accountKey, accountName } from "~/domain/statements/statement";
import { useServiceName } from "../hooks/use-services";
import { CARD_CLASS } from "../kit/card";
import { BuyLink } from "./buy-link";
import { StartSessionLink } from "./hours-cards";
import { HoursMeter } from "./hours-meter";

function BalanceCard({ balance }: { balance: Balance }): ReactNode {
  const serviceName = useServiceName();
  const name = accountName(balance, serviceName);
  return (
    <li className={clsx(CARD_CLASS, "grid content-start gap-2 p-5")}>
      <div className="flex flex-wrap items-center justify-between gap-x-3 gap-y-1">
        <h2 className="min-w-0 text-lg">{name}</h2>
        {balance.availableMinutes > 0 ? (
          <StartSessionLink {...balance} />
        ) : (
          <BuyLink to={`/consult?service=${balance.service}`} variant="secondary" size="sm">
            Buy More
          </BuyLink>
        )}
      </div>
      <HoursMeter name={name} figures={balance} />
    </li>
  );
}

export function Balances({ balances }: { balances: Balance[] }): ReactNode {
  return (
    <ul className="grid grid-cols-1 gap-4 sm:grid-cols-2">
      {balances.map((balance) => (
        <BalanceCard key={accountKey(balance)} balance={balance} />
      ))}
    </ul>
  );
}
