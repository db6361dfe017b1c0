/** One month of a figure, such as minutes used or cents paid. */
export interface MonthFigures {
  /** "March 2027" */
  label: string;
  /** By service id. A service with nothing that month may be left out. */
  values: Record<string, number>;
}
