import { expect, test } from "vitest";
import { spanOfDates } from "~/domain/basics/days";
import { intervalOf } from "~/domain/basics/interval";
import { axisFor, bandOf, inLanes } from "~/domain/scheduling/week-layout";

test("entries that overlap share lanes, and each takes the width that is free", () => {
  const bands = [
    [0, 180],
    [0, 60],
    [30, 60],
    [60, 120],
    [180, 185],
  ].map(([from, to]) => ({ from: from!, to: to! }));
  expect(
    inLanes(bands).map(({ lane, laneSpan, laneCount, to }) => [lane, laneSpan, laneCount, to]),
  ).toEqual([
    [0, 1, 3, 180],
    [1, 1, 3, 60],
    [2, 1, 3, 60],
    [1, 2, 3, 120],
    [0, 1, 1, 200],
  ]);
});

test("a session across the hour that repeats keeps a length, and one across midnight ends with the day", () => {
  const zone = "America/New_York";
  const day = spanOfDates("2027-11-07", "2027-11-07", zone);
  const band = (startsAt: string, minutes: number) =>
    bandOf(intervalOf(new Date(startsAt), minutes), day, zone);
  expect(band("2027-11-07T05:45:00Z", 30)).toEqual({ from: 105, to: 135 });
  expect(band("2027-11-08T04:30:00Z", 60)).toEqual({ from: 1410, to: 1440 });
  expect(axisFor([{ from: 1410, to: 1440 }])).toEqual({ from: 480, to: 1440 });
});
