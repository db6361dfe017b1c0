/** The forms of the catalogue's page and its dialogs. */
import { z } from "zod";
import { choiceField, lineField } from "~/domain/basics/fields";
import {
  archiveEffects,
  type ArchiveEffects,
} from "~/domain/catalog-editor/archive-effects.server";
import { PRODUCT_KINDS, type ProductKind } from "~/domain/catalog-editor/kinds";
import {
  addProduct,
  editProduct,
  moveProduct,
  readProduct,
  setProductArchived,
} from "~/domain/catalog-editor/products.server";
import {
  productSchema,
  SERVICE_ICONS,
  serviceSchema,
  typedProduct,
  typedService,
} from "~/domain/catalog-editor/schemas.server";
import {
  addService,
  archiveService,
  canBeBooked,
  editService,
  findService,
  moveService,
  restoreService,
  spareColor,
} from "~/domain/catalog-editor/services.server";
import { activeServices, catalog } from "~/domain/catalog/store.server";
import { serviceIconImage } from "~/ui/shop/service-icons.server";
import { onlyEdits } from "../request/edits.server";
import { form, handleForm, handleForms } from "../request/forms.server";
import type { Visit } from "../request/gate.server";
import { redirectWithSuccess } from "../request/toast.server";
import type { SavedValues } from "../shared/saved-values";
import { choiceParam, pageParam, withQuery } from "../shared/urls";
import { codeRowForms } from "./discount-codes.server";

/** Stands in the address for what is being added. */
const NEW = "new";

/** Undefined on the services' tab. */
export function kindParam(url: URL): ProductKind | undefined {
  return choiceParam(url, "kind", PRODUCT_KINDS);
}

function done(url: URL, kind: ProductKind | undefined, message: string): Promise<Response> {
  const page = url.searchParams.has("page") ? String(pageParam(url)) : undefined;
  return redirectWithSuccess(withQuery("/admin/catalog", { kind, page }), message);
}

/** Ends a message about a service that the shop sells, and that no calendar takes. */
async function bookingWarning(id: string): Promise<string> {
  const isSold = activeServices().some((service) => service.id === id && service.isSold);
  if (!isSold || (await canBeBooked(id))) return "";
  return " Nobody can be booked for it until you tick it under Calendar → Availability.";
}

export function iconImages(): Record<string, string> {
  return Object.fromEntries(SERVICE_ICONS.map((icon) => [icon, serviceIconImage(icon)]));
}

const rowSchema = z.object({
  list: choiceField(["services", "products"], "Reload the page and try again"),
  id: lineField("Row"),
});

/** The buttons in the rows of the lists. */
export function handleRowButtons(visit: Visit): Promise<Response> {
  const { url } = visit;
  const kind = kindParam(url);
  return handleForms(visit, {
    move: form(
      rowSchema.extend({ beforeId: lineField("Place") }),
      async ({ list, ...move }, { actor }) => {
        await (list === "services" ? moveService : moveProduct)(actor, move);
        return done(url, kind, "Order saved.");
      },
    ),
    restore: form(rowSchema, async ({ list, id }, { actor }) => {
      await (list === "services"
        ? restoreService(actor, id)
        : setProductArchived(actor, id, false));
      return done(
        url,
        kind,
        list === "services"
          ? `The service is in use again.${await bookingWarning(id)}`
          : "It is on sale again.",
      );
    }),
    archive: form(z.object({ id: lineField("Row") }), async ({ id }, { actor }) => {
      await setProductArchived(actor, id, true);
      return done(url, kind, "Archived. Orders already placed are not affected.");
    }),
    ...codeRowForms(url),
  });
}

export interface ServiceDialog {
  /** Null for a new one. */
  id: string | null;
  saved: SavedValues;
  /** Set when the owner asks to archive it. */
  effects: ArchiveEffects | null;
}

export async function loadServiceDialog({ actor, param, url }: Visit): Promise<ServiceDialog> {
  const id = param("serviceId");
  if (id === NEW) {
    const saved = { icon: "messages", color: spareColor(catalog().services) };
    return { id: null, saved, effects: null };
  }
  const service = await findService(actor, id);
  const asksToArchive = url.searchParams.has("archive");
  if (asksToArchive && service.archivedAt)
    throw await done(url, undefined, `${service.name} is archived.`);
  return {
    id,
    saved: typedService(service),
    effects: asksToArchive ? await archiveEffects(actor, id) : null,
  };
}

export function handleServiceDialog(visit: Visit): Promise<Response> {
  const { url, param, testMode } = visit;
  const id = param("serviceId");
  if (id === NEW) {
    return handleForm(visit, serviceSchema, async (details, { actor }) => {
      const added = await addService(actor, details);
      const use = details.isSold ? "The shop sells it now." : "Staff can log work under it.";
      return done(url, undefined, `${details.name} added. ${use}${await bookingWarning(added)}`);
    });
  }
  return handleForms(visit, {
    save: form(
      onlyEdits(serviceSchema, async () => typedService(await findService(visit.actor, id))),
      async (details, { actor }) => {
        await editService({ actor, id, details, testMode });
        return done(
          url,
          undefined,
          `Saved. Orders already placed keep their price.${await bookingWarning(id)}`,
        );
      },
    ),
    archive: form(z.unknown(), async (_values, { actor }) => {
      await archiveService(actor, id);
      return done(url, undefined, "Service archived. Its hours stay usable.");
    }),
  });
}

export interface ProductDialog {
  kind: ProductKind;
  /** Null for a new one. */
  saved: SavedValues | null;
}

export async function loadProductDialog({ actor, param, url }: Visit): Promise<ProductDialog> {
  const id = param("productId");
  if (id === NEW) return { kind: kindParam(url) ?? "package", saved: null };
  const product = await readProduct(actor, id);
  return { kind: product.kind, saved: typedProduct(product) };
}

export async function handleProductDialog(visit: Visit): Promise<Response> {
  const { kind, saved } = await loadProductDialog(visit);
  if (!saved) {
    return handleForm(visit, productSchema(kind), async (details, { actor }) => {
      await addProduct(actor, kind, details);
      return done(visit.url, kind, `${details.name} is on sale.`);
    });
  }
  return handleForm(
    visit,
    onlyEdits(productSchema(kind), () => saved),
    async (details, { actor }) => {
      await editProduct(actor, visit.param("productId"), details);
      return done(visit.url, kind, "Saved. Orders already placed are not affected.");
    },
  );
}
