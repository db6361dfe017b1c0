import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { KIND_RULES, PRODUCT_KINDS, type ProductKind } from "~/domain/catalog-editor/kinds";
import { CODES_TAB } from "~/domain/discounts/names";
import { ButtonLink } from "../../kit/button";
import { DialogLink } from "../../kit/dialog";
import { Tabs } from "../../kit/filters";
import { Page } from "../../kit/page";

/** Null is the services' tab. */
type Tab = ProductKind | typeof CODES_TAB | null;

function whatIsAdded(kind: Tab): { to: string; noun: string } {
  if (kind === CODES_TAB) return { to: "codes/new", noun: "Code" };
  if (kind) return { to: "products/new", noun: KIND_RULES[kind].noun };
  return { to: "new", noun: "Service" };
}

export function CatalogPage({ kind, children }: { kind: Tab; children: ReactNode }): ReactNode {
  const tabs = [
    { label: "Services", to: "/admin/catalog", isCurrent: kind === null },
    ...PRODUCT_KINDS.map((each) => ({
      label: KIND_RULES[each].title,
      to: `/admin/catalog?kind=${each}`,
      isCurrent: each === kind,
    })),
    {
      label: "Discount Codes",
      to: `/admin/catalog?kind=${CODES_TAB}`,
      isCurrent: kind === CODES_TAB,
    },
  ];
  const added = whatIsAdded(kind);
  return (
    <Page
      title="Catalogue"
      description="What you do and what it costs. A change shows in the shop at once."
      actions={
        <>
          <ButtonLink to="/consult" variant="secondary">
            View Shop
          </ButtonLink>
          <DialogLink to={added.to} variant="primary" size="md">
            <Plus />
            Add {added.noun}
          </DialogLink>
        </>
      }
    >
      <Tabs label="Parts of the catalogue" tabs={tabs} />
      {children}
    </Page>
  );
}
