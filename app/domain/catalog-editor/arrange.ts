interface Placed {
  id: string;
  position: number;
}

/** Says where a row goes, not which way it moves, so that asking twice moves it once. */
export interface Move {
  id: string;
  beforeId: string;
}

/** The rows whose position changes, with their new one. None if the row comes earlier already. */
export function positionsAfter(rows: Placed[], { id, beforeId }: Move): Placed[] {
  const from = rows.findIndex((row) => row.id === id);
  const to = rows.findIndex((row) => row.id === beforeId);
  if (to === -1 || from <= to) return [];
  return rows
    .toSpliced(from, 1)
    .toSpliced(to, 0, ...rows.slice(from, from + 1))
    .flatMap((row, index) =>
      row.position === index + 1 ? [] : { id: row.id, position: index + 1 },
    );
}

export function lastPosition(rows: Placed[]): number {
  return (rows.at(-1)?.position ?? 0) + 1;
}
