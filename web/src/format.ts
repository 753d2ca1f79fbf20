import type { Elo, Job, RunCard } from "./api/types";

// Making a format costs far more than using it.
const WHOLE = new Intl.NumberFormat("en");
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const TENTHS = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
const HUNDREDTHS = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

export function figure(value: number): string {
  return WHOLE.format(value);
}

/** For an axis: 12K, 1.5M. */
export function compact(value: number): string {
  return COMPACT.format(value);
}

export function rounded(value: number): string {
  return (Math.abs(value) < 10 ? HUNDREDTHS : TENTHS).format(value);
}

export function count(value: number, noun: string): string {
  return `${figure(value)} ${noun}${value === 1 ? "" : "s"}`;
}

export function signed(value: number): string {
  const whole = Math.round(value);
  return whole === 0 ? "0" : `${whole > 0 ? "+" : "−"}${Math.abs(whole)}`;
}

export function interval(rating: Elo): string {
  return `${signed(rating.elo_low)} to ${signed(rating.elo_high)}`;
}

const UNITS: [below: number, length: number, name: string][] = [
  [1e-3, 1e-6, "µs"],
  [1, 1e-3, "ms"],
  [120, 1, "s"],
  [7200, 60, "min"],
  [172_800, 3600, "hours"],
];

export function duration(seconds: number): string {
  const [, length, name] = UNITS.find(([below]) => seconds < below) ?? [0, 86_400, "days"];
  const amount = seconds / length;
  return `${amount < 10 ? Number(amount.toFixed(1)) : Math.round(amount)} ${name}`;
}

/** A number that was typed in the field with this label. */
export function readNumber(label: string, text: string, whole = true): number {
  const value = text.trim() === "" ? Number.NaN : Number(text);
  if (whole ? Number.isSafeInteger(value) && value >= 0 : Number.isFinite(value)) return value;
  throw new Error(`“${label}” needs a ${whole ? "whole " : ""}number.`);
}

export function readOptional(label: string, text: string): number | null {
  return text.trim() === "" ? null : readNumber(label, text);
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** What each kind of job is called, and what it counts. */
const JOBS: Record<Job["kind"], [name: string, unit: string]> = {
  simulate: ["world", "turn"],
  evolve: ["evolution", "generation"],
  sweep: ["sweep", "run"],
  tournament: ["tournament", "game"],
  compare: ["comparison", "game"],
  play: ["match", "game"],
};

export function runTitle({ world, job }: Pick<RunCard, "world" | "job">): string {
  return `${sentence(world)} ${job.kind === "tournament" && job.gauntlet ? "gauntlet" : JOBS[job.kind][0]}`;
}

export function lengthOf({
  job,
  finished,
  done,
  planned,
}: Pick<RunCard, "job" | "finished" | "done" | "planned">): string {
  const [, unit] = JOBS[job.kind];
  if (finished || planned === null) return count(done, unit);
  return `${figure(done)} of ${job.kind === "compare" ? "up to " : ""}${count(planned, unit)}`;
}

export const FAULTS = ["illegal-move", "timeout", "crash", "no-handshake", "resource-limit"];

const REASONS: Record<string, string> = {
  "no-move": "No move left",
  "last-cell": "One cell left",
  "tick-limit": "Decided on score",
  "round-limit": "Decided on score",
  "cut-off": "Communications cut",
  timeout: "Out of time",
  "no-handshake": "No greeting",
  "resource-limit": "Over a limit",
};

export function reasonText(reason: string): string {
  return REASONS[reason] ?? sentence(reason.replaceAll("-", " "));
}

/** A share that is not quite none or all never reads as if it were. */
export function percent(share: number): string {
  const rounded = Math.round(100 * share);
  return share > 0 && rounded === 0 ? "<1%" : share < 1 - 1e-9 && rounded === 100 ? ">99%" : `${rounded}%`;
}
