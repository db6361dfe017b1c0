export const PAGE_SIZE = 25;
const MAX_PAGE = 1_000_000;

export interface Paged<Row> {
  rows: Row[];
  page: number;
  pageCount: number;
  total: number;
  /** The count stopped at `countLimit`, so `total` and `pageCount` are only lower bounds. */
  isCapped: boolean;
}

const PAGES_COUNTED_AHEAD = 40;

/**
 * How far to count a list that grows without end, since counting all of it would slow every page.
 * Give the count the list's own order too, or Prisma sorts the whole table by id.
 */
export function countLimit(page: number): number {
  return (Math.min(page, MAX_PAGE) - 1 + PAGES_COUNTED_AHEAD) * PAGE_SIZE + 1;
}

/** Reads one page in the database. A page past the end gives the last one. */
export async function paginate<Row>(
  requestedPage: number,
  total: number,
  readRows: (window: { skip: number; take: number }) => Promise<Row[]>,
): Promise<Paged<Row>> {
  const pageCount = Math.max(1, Math.ceil(total / PAGE_SIZE));
  const page = Math.min(Math.max(1, requestedPage), pageCount);
  const rows = await readRows({ skip: (page - 1) * PAGE_SIZE, take: PAGE_SIZE });
  return { rows, page, pageCount, total, isCapped: total === countLimit(requestedPage) };
}
