export const PAGE_SIZE = 25;

export interface Paged<Row> {
  rows: Row[];
  page: number;
  pageCount: number;
  total: number;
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
  return { rows, page, pageCount, total };
}
