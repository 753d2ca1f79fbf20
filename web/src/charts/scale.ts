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

/** In logarithmic time, this share of a span is still drawn almost evenly. */
const EVEN_START = 1 / 2000;

export interface TimeScale extends Scale {
  /** The time that lies here, from 0 to 100. */
  from: (place: number) => number;
}

export function timeScale(first: number, last: number, isLogarithmic = false): TimeScale {
  const span = Math.max(1, last - first);
  if (!isLogarithmic)
    return { ticks: [], at: (time) => (100 * (time - first)) / span, from: (place) => first + (span * place) / 100 };
  const [knee, whole] = [span * EVEN_START, Math.log1p(1 / EVEN_START)];
  const at = (time: number): number => (100 * Math.log1p(Math.max(0, time - first) / knee)) / whole;
  const from = (place: number): number => first + knee * Math.expm1((whole * place) / 100);
  return { ticks: [30, 58].map((place) => first + Number((from(place) - first).toPrecision(1))), at, from };
}
