import { formatCount } from "../../basics/format";
import { unreadable } from "../import/refusals";

/** A person, client, project or task as the other tool names it, with what the file has for it. */
export interface Source {
  /** Empty for the rows that name none. */
  name: string;
  /** A person's address, or the project of rows that name no client. */
  detail: string;
  rows: number;
  minutes: number;
}

/** The different values of one column, whatever their letter case. */
export class Sources {
  private readonly byKey = new Map<string, Source>();

  constructor(
    private readonly noun: string,
    private readonly limit: number,
  ) {}

  count(name: string, detail: string, minutes: number): Source {
    const key = `${name}\n${detail}`.toLowerCase();
    const source = this.byKey.get(key) ?? { name, detail, rows: 0, minutes: 0 };
    if (this.byKey.set(key, source).size > this.limit) {
      const limit = formatCount(this.limit, this.noun);
      throw unreadable(`The file has more than ${limit}. Export a shorter period at a time`);
    }
    source.rows += 1;
    source.minutes += minutes;
    return source;
  }

  mostTimeFirst(): Source[] {
    return [...this.byKey.values()].sort((a, b) => b.minutes - a.minutes);
  }
}
