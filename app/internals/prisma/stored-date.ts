/** Dates are compared as text, so one that is written past Prisma must be spelled as Prisma would. */
export function storedDate(date: Date): string {
  return date.toISOString().replace("Z", "+00:00");
}
