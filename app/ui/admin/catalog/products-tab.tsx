import { PackageOpen } from "lucide-react";
import type { ReactNode } from "react";
import { formatCount, formatHours, formatMoney } from "~/domain/basics/format";
import type { Paged } from "~/domain/basics/paging";
import { KIND_RULES, type ProductKind } from "~/domain/catalog-editor/kinds";
import type { ListedProduct } from "~/domain/catalog-editor/lists.server";
import { Badge } from "../../kit/badge";
import { EmptyState } from "../../kit/empty-state";
import { ActionButton } from "../../kit/form";
import { type Column, PagedTable, TwoLines } from "../../kit/table";
import { RowButtons } from "./row-buttons";

function termsOf({ minutes, discountPercent, validMonths, badge }: ListedProduct): string {
  const terms = [
    formatHours(minutes),
    discountPercent > 0 && `${discountPercent}% off`,
    validMonths && `valid for ${formatCount(validMonths, "month")}`,
    badge && `“${badge}”`,
  ];
  return terms.filter(Boolean).join(" · ");
}

function priceRange({ prices }: ListedProduct): string {
  if (!prices) return "No service is sold";
  const { least, most } = prices;
  return least === most ? formatMoney(least) : `${formatMoney(least)} to ${formatMoney(most)}`;
}

const COLUMNS: Column<ListedProduct>[] = [
  {
    header: "Product",
    cell: (product) => <TwoLines main={product.name} note={termsOf(product)} />,
  },
  {
    header: "Price",
    kind: "number",
    cell: (product) => (product.isArchived ? <Badge>Archived</Badge> : priceRange(product)),
  },
  {
    header: "Actions",
    kind: "actions",
    cell: (product) => (
      <RowButtons list="products" row={product} editPath={`products/${product.id}`}>
        <ActionButton intent="archive" hidden={{ id: product.id }} variant="dangerGhost">
          Archive<span className="sr-only"> {product.name}</span>
        </ActionButton>
      </RowButtons>
    ),
  },
];

export function ProductsTab({
  kind,
  products,
}: {
  kind: ProductKind;
  products: Paged<ListedProduct>;
}): ReactNode {
  const { title, about } = KIND_RULES[kind];
  const hasNone = products.page === 1 && products.rows.every(({ isArchived }) => isArchived);
  return (
    <>
      <p className="text-muted">
        {about} Each is priced at the rate of the service that it is bought for.
      </p>
      {hasNone && (
        <EmptyState icon={PackageOpen} title="None is on sale">
          Buyers do not see {title} until you add or restore one.
        </EmptyState>
      )}
      <PagedTable caption={title} columns={COLUMNS} list={products} />
    </>
  );
}
