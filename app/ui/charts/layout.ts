import { scaleLinear } from "d3-scale";
import { centsInUnit, currencyPrefix } from "~/domain/basics/currency";
import { formatHours, formatMoney } from "~/domain/basics/format";
import type { MonthFigures } from "~/domain/reports/monthly";

const compact = new Intl.NumberFormat("en-US", {
  notation: "compact",
  maximumSignificantDigits: 3,
});

/** 1500 → "$1.5K" */
function formatMoneyTick(units: number): string {
  return `${units < 0 ? "-" : ""}${currencyPrefix()}${compact.format(Math.abs(units))}`;
}

/** An axis counts in whole hours or units of money, each `stepSize` of the stored unit. */
export const UNITS = {
  minutes: { stepSize: () => 60, format: formatHours, formatTick: (hours: number) => `${hours}h` },
  cents: { stepSize: centsInUnit, format: formatMoney, formatTick: formatMoneyTick },
};

export type Unit = keyof typeof UNITS;

const TICK_COUNT = 4;

export interface Segment {
  service: string;
  value: number;
  low: number;
  high: number;
}

/** Gains stack up from zero, and losses such as refunds stack down from it. */
export function stack({ values }: MonthFigures, services: string[]): Segment[] {
  let top = 0;
  let bottom = 0;
  return services.flatMap((service) => {
    const value = values[service] ?? 0;
    if (value === 0) return [];
    const low = value > 0 ? top : bottom + value;
    if (value > 0) top += value;
    else bottom += value;
    return { service, value, low, high: low + Math.abs(value) };
  });
}

export interface Axis {
  y: (value: number) => number;
  ticks: { value: number; label: string }[];
}

/** A vertical axis that includes zero and every segment, and ends on round numbers. */
export function axisFor(segments: Segment[], unit: Unit, pixels: [number, number]): Axis {
  const { stepSize, formatTick } = UNITS[unit];
  const step = stepSize();
  const lowest = Math.floor(Math.min(0, ...segments.map(({ low }) => low)) / step);
  const highest = Math.ceil(Math.max(step, ...segments.map(({ high }) => high)) / step);
  const scale = scaleLinear([lowest, highest], pixels).nice(TICK_COUNT);
  return {
    y: (value) => Math.round(scale(value / step) * 10) / 10,
    ticks: scale
      .ticks(TICK_COUNT)
      .filter(Number.isInteger)
      .map((tick) => ({ value: tick * step, label: formatTick(tick) })),
  };
}
