import type { ReactNode } from "react";
import { accountName } from "~/domain/statements/statement";
import { useServiceName } from "../hooks/use-services";

/** For a table's columns, which are defined where no hook can be called. */
export function ServiceName({
  service,
  isTest = false,
}: {
  service: string;
  isTest?: boolean;
}): ReactNode {
  return accountName({ service, isTest }, useServiceName());
}
