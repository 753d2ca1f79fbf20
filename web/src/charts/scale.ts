export interface Scale {
  ticks: number[];
  /** Where a value lies, from 0 to 100. */
  at: (value: number) => number;
}

/** A range with round ends that holds 0 and all of `values`, with about `wanted` ticks. */
export function scaleOver(values: number[], wanted = 6): Scale {
  const least = values.reduce((a, b) => Math.min(a, b), 0);
  const most = values.reduce((a, b) => Math.max(a, b), 0);
  const rough = (most - least || 1) / wanted;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = ([1, 2, 5].find((digit) => digit * power >= rough) ?? 10) * power;
  const [first, last] = [Math.floor(least / step), Math.max(Math.ceil(most / step), 1)];
  return {
    ticks: Array.from({ length: last - first + 1 }, (_, index) => Number(((first + index) * step).toPrecision(12))),
    at: (value) => (100 * (value / step - first)) / (last - first),
  };
}

/** The same, but cut to the values, with only the ticks that are left. */
export function tightScaleOver(values: number[], wanted: number): Scale {
  const { ticks, at } = scaleOver(values, wanted);
  const [low, high] = [Math.min(...values.map(at), at(0)), Math.max(...values.map(at), at(0))];
  return {
    ticks: ticks.filter((tick) => low <= at(tick) && at(tick) <= high),
    at: (value) => (100 * (at(value) - low)) / (high - low || 1),
  };
}
