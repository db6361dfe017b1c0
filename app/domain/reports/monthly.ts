/** One month of a figure, such as minutes used or cents paid. */
export interface MonthFigures {
  /** "March 2027" */
  label: string;
  /** Under its bar, in place of the label's first three letters. */
  tick?: string;
  /** By service id. A service with nothing that month may be left out. */
  values: Record<string, number>;
}
