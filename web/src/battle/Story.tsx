// One unit: what it does now and why, and what has happened to it.

import { useMemo } from "preact/hooks";
import type { BattleFrame, Remark } from "../api/types";
import { figure, sentence } from "../format";
import { Card, Prose } from "../parts";
import { seatColour } from "../theme";
import { numbersOf, soldierAt } from "./chronicle";
import { Moment } from "./Moment";
import { Sign } from "./signs";

interface StoryProps {
  frame: BattleFrame;
  id: number;
  round: number;
  names: string[];
  seek: (round: number) => void;
}

export function Story({ frame, id, round, names, seek }: StoryProps) {
  const [track, unit] = [frame.units[id], soldierAt(frame, id, round)];
  const events = useMemo(() => eventsOf(frame, id), [frame, id]);
  if (!track) return null;
  return (
    <Card>
      <h2>
        <Sign kind={track.kind} colour={seatColour(track.side)} /> {nameOf(frame, id, true)}{" "}
        <span class="muted">of {names[track.side]}</span>
      </h2>
      {!unit && <p class="muted">It has not yet appeared.</p>}
      {unit?.health === 0 && <p class="muted">It fell in round {unit.since}.</p>}
      {unit && unit.health > 0 && (
        <>
          <p>
            It {unit.deed}.{" "}
            <span class="muted">
              Health {figure(unit.health)} of {figure(numbersOf(frame, unit.kind).health)}, at {unit.x}, {unit.y},{" "}
              {unit.isSeen ? "seen by the enemy" : unit.isHidden ? "hidden in the grass" : "unseen"}.
            </span>
          </p>
          <Why note={unit.note} />
        </>
      )}
      <ul class="events">
        {events.map(({ at, text }) => (
          <li key={`${at} ${text}`} class={at > round ? "muted" : ""}>
            <Moment round={at} seek={seek} />
            {text}
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Why({ note }: { note: Remark[] }) {
  return (
    <ol class="why">
      {note.map(({ file, line, rule, passed_over }, index) => (
        <li key={index} class={passed_over ? "passed" : "applied"}>
          {line > 0 && <span class="line">{file ? `${file} ${line}` : line}</span>}
          <span>
            <code>{rule}</code>
            {passed_over && (
              <span class="reason">
                <Prose text={passed_over} />
              </span>
            )}
          </span>
        </li>
      ))}
    </ol>
  );
}

function nameOf({ units }: BattleFrame, id: number, isTitle = false): string {
  const { kind = "base", number } = units[id] ?? {};
  const name = kind === "base" ? "the base" : `${kind} ${number}`;
  return isTitle ? sentence(name) : name;
}

/** Blows that follow each other closely make one event. */
function eventsOf(frame: BattleFrame, id: number): { at: number; text: string }[] {
  const changes = frame.units[id]?.changes ?? [];
  const events = [{ at: changes[0]?.[0] ?? 0, text: (changes[0]?.[0] ?? 0) > 1 ? "Left training" : "Took the field" }];
  const fights: { at: number; last: number; dealt: number; taken: number }[] = [];
  frame.rounds.forEach(({ attacks }, at) => {
    for (const [attacker, , , damage, target] of attacks.filter((it) => it[3] > 0 && [it[0], it[4]].includes(id))) {
      if (at > (fights.at(-1)?.last ?? -9) + 5) fights.push({ at, last: at, dealt: 0, taken: 0 });
      const fight = fights.at(-1) as (typeof fights)[number];
      fight.last = at;
      fight[attacker === id ? "dealt" : "taken"] += damage;
      if (soldierAt(frame, target, at)?.health !== 0 || events.some((it) => it.at === at && target === id)) continue;
      events.push({
        at,
        text: target === id ? `Fell to ${nameOf(frame, attacker)}` : `Felled ${nameOf(frame, target)}`,
      });
    }
  });
  const seen = changes.find(([, , , , , , flags]) => (flags & 2) !== 0);
  const meals = changes.filter(([, , , , , , , deed]) => frame.deeds[deed]?.startsWith("ate"));
  return [
    ...(seen ? [{ at: seen[0], text: "First seen by the enemy" }] : []),
    ...fights.map(({ at, dealt, taken }) => ({ at, text: `Fought: dealt ${figure(dealt)}, took ${figure(taken)}` })),
    ...meals.map(([at]) => ({ at, text: "Ate a fruit" })),
    ...events,
  ].sort((a, b) => a.at - b.at);
}
