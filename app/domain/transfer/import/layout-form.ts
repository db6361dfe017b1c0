import { z } from "zod";
import { choiceField, integerField, optional } from "../../basics/fields";
import { COLUMN_NAMES } from "./columns";
import { DATE_ORDERS } from "./dates";
import type { Layout } from "./layout";
import { HEADER_SEARCH_ROWS, MAX_COLUMNS, MAX_SHEETS } from "./refusals";

export const sheetSchema = z.object({
  sheetIndex: integerField("Sheet", { min: 0, max: MAX_SHEETS - 1 }),
});

/** The preview's Columns form, which has a field `columnN` for the column at each position N. */
export const layoutSchema: z.ZodType<Layout, z.ZodTypeDef, unknown> = z
  .object({
    headerRow: optional(integerField("Heading row", { min: 1, max: HEADER_SEARCH_ROWS })),
    dateOrder: optional(choiceField(DATE_ORDERS, "Choose a date order from the list")),
  })
  .passthrough()
  .transform(({ headerRow, dateOrder, ...fields }) => {
    const meanings = Array.from(
      { length: MAX_COLUMNS },
      (_, index) => COLUMN_NAMES.find((name) => name === fields[`column${index}`]) ?? null,
    );
    return {
      headerRow,
      dateOrder,
      meanings: meanings.slice(0, meanings.findLastIndex(Boolean) + 1),
    };
  });
