import type { Elo, Job } from "./api/types";

export function figure(value: number): string {
  return value.toLocaleString("en");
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

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function jobTitle(job: Job): string {
  if (job.kind === "tournament") return job.gauntlet ? "Gauntlet" : "Tournament";
  return job.kind === "compare" ? "Comparison" : "Match";
}

export const FAULTS = ["illegal-move", "timeout", "crash", "no-handshake", "resource-limit"];

const REASONS: Record<string, string> = {
  "no-move": "No move left",
  timeout: "Out of time",
  "no-handshake": "No greeting",
  "resource-limit": "Over a limit",
};

export function reasonText(reason: string): string {
  return REASONS[reason] ?? sentence(reason.replaceAll("-", " "));
}
