// Which generation's round is shown, and which comes next.

import { useEffect, useState } from "preact/hooks";
import type { Company } from "../api/types";
import { numberIn } from "../route";

export const PACES = { tour: "Round after round", newest: "Flat out", stay: "Stay here" } as const;
export type Pace = keyof typeof PACES;

interface Wanted {
  generation: number;
  round: number;
  company: Company;
}

export interface Tour extends Wanted {
  pace: Pace;
  setPace: (pace: Pace) => void;
  setCompany: (company: Company) => void;
  /** Also stays there. */
  visit: (generation: number) => void;
  next: () => void;
}

function linked(query: URLSearchParams): Wanted {
  const number = (key: string): number => (numberIn(query, key) ?? numberIn(query, "generation")) || 1;
  const company = (["opponents", "alone"] as const).find((it) => it === query.get("company")) ?? "kin";
  return { generation: number("generation"), round: number("round"), company };
}

export function useTour(query: URLSearchParams, newest: number): Tour {
  const [wanted, setWanted] = useState(linked(query));
  const [pace, setPace] = useState<Pace>(query.has("generation") ? "stay" : "tour");
  useEffect(() => {
    if (!query.has("generation")) return;
    setWanted(linked(query));
    setPace("stay");
  }, [query]);
  const generation = Math.min(wanted.generation, newest);
  const show = (target: number): void =>
    setWanted({ ...wanted, generation: target, round: target === generation ? wanted.round + 1 : target });
  return {
    ...wanted,
    generation,
    pace,
    setPace: (chosen) => {
      setPace(chosen);
      if (chosen !== "stay") show(chosen === "newest" ? newest : generation < newest ? generation : 1);
    },
    setCompany: (company) => setWanted({ ...wanted, company }),
    visit: (target) => {
      const within = Math.max(1, Math.min(newest, Math.round(target)));
      setPace("stay");
      setWanted({ ...wanted, generation: within, round: within });
    },
    // Learning slows down, so the tour takes ever longer strides.
    next: () => show({ tour: Math.min(newest, 2 * generation), newest, stay: generation }[pace]),
  };
}
