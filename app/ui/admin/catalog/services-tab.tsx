import { clsx } from "clsx";
import type { ReactNode } from "react";
import { formatMoney } from "~/domain/basics/format";
import type { ListedService, ServiceList } from "~/domain/catalog-editor/lists.server";
import { ANY_SERVICE } from "~/domain/catalog/services";
import { Badge } from "../../kit/badge";
import { ButtonLink } from "../../kit/button";
import { Card } from "../../kit/card";
import { DialogLink } from "../../kit/dialog";
import { type Column, PagedTable, TwoLines } from "../../kit/table";
import { ServiceGlyph } from "../../shop/service-glyph";
import { SURFACES } from "../../shop/service-look";
import { RowButtons } from "./row-buttons";

/** Each icon as a CSS image, by its name. */
export type IconImages = Record<string, string>;

function UseBadge({ isArchived, isSold }: ListedService): ReactNode {
  if (isArchived) return <Badge>Archived</Badge>;
  return isSold ? <Badge tone="green">In the shop</Badge> : <Badge tone="blue">Logging only</Badge>;
}

function columnsWith(icons: IconImages): Column<ListedService>[] {
  return [
    {
      header: "Service",
      cell: ({ id, name, icon, color, isArchived }) => (
        <div className="flex items-center gap-3">
          <span
            className={clsx(
              "grid size-10 shrink-0 place-items-center rounded-control",
              isArchived ? "bg-sand text-muted" : SURFACES[color],
            )}
          >
            <ServiceGlyph image={icons[icon] ?? ""} className="size-6" />
          </span>
          <div className="min-w-0">
            <TwoLines main={name} note={id} />
          </div>
        </div>
      ),
    },
    { header: "Hourly rate", kind: "number", cell: ({ rateCents }) => formatMoney(rateCents) },
    { header: "Status", cell: (service) => <UseBadge {...service} /> },
    {
      header: "Actions",
      kind: "actions",
      cell: (service) => (
        <RowButtons list="services" row={service} editPath={service.id}>
          <ButtonLink
            to={`${service.id}?archive=1`}
            variant="dangerGhost"
            size="sm"
            preventScrollReset
          >
            Archive<span className="sr-only"> {service.name}</span>
          </ButtonLink>
        </RowButtons>
      ),
    },
  ];
}

export function ServicesTab({
  services,
  anyService,
  icons,
}: ServiceList & { icons: IconImages }): ReactNode {
  return (
    <>
      <PagedTable caption="Services" columns={columnsWith(icons)} list={services} />
      {anyService && (
        <Card
          title="Hours for Any Service"
          description="One balance that pays for work of every kind, at a rate of its own."
          actions={
            <DialogLink to={ANY_SERVICE}>
              Edit<span className="sr-only"> Any Service</span>
            </DialogLink>
          }
        >
          {anyService.isSold ? (
            <Badge tone="green">In the shop at {formatMoney(anyService.rateCents)} an hour</Badge>
          ) : (
            <Badge>Not sold</Badge>
          )}
        </Card>
      )}
    </>
  );
}
