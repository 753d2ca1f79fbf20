// The players of a job that is being set up: add, check, rename and remove.
import { useState } from "preact/hooks";
import { send } from "../api/client";
import type { About, CheckRequest, Checkup, PlayerCard } from "../api/types";
import { count, duration } from "../format";
import { useTask } from "../hooks";
import { Card, Failure, Log, Prose } from "../parts";
import { AddPlayers, findPlayers } from "./AddPlayers";
import { Details, Remove } from "./Details";
import { Launchers } from "./Launchers";
import type { Choices } from "./SettingsForm";

interface RosterProps {
  world: About;
  choices: Choices;
  players: PlayerCard[];
  /** What the first player is, where that matters. */
  lead?: string;
  onChange: (change: (players: PlayerCard[]) => PlayerCard[]) => void;
}

export function Roster({ world, choices, players, lead, onChange }: RosterProps) {
  // A check speaks for one source under one set of settings.
  const [checkups, setCheckups] = useState<Record<string, Checkup | "checking" | undefined>>({});
  const keyOf = (card: PlayerCard): string => JSON.stringify([card.source, choices]);
  const task = useTask();
  const check = (cards: PlayerCard[]): Promise<void> =>
    task.run(async () => {
      for (const card of cards) {
        const note = (state?: Checkup | "checking"): void => setCheckups((all) => ({ ...all, [keyOf(card)]: state }));
        const request: CheckRequest = {
          world: world.name,
          player: { name: "player", source: card.source },
          ...choices,
        };
        note("checking");
        await send<Checkup, CheckRequest>(["check"], request).finally(note).then(note);
      }
    });
  const lookAgain = async (): Promise<void> => {
    for (const { source } of players) {
      const [found] = await findPlayers(world.name, `player=${source}`);
      onChange((all) => all.map((card) => (found && card.source === source ? { ...found, name: card.name } : card)));
    }
    setCheckups({});
  };

  const row = (card: PlayerCard, index: number) => {
    const state = checkups[keyOf(card)];
    const checkup = state === "checking" ? undefined : state;
    const rename = (name: string): void => onChange((all) => all.with(index, { ...card, name }));
    return (
      <li key={index}>
        <div class="row">
          <input
            class="name grow"
            aria-label={`Name of player ${index + 1}`}
            value={card.name}
            maxLength={60}
            onInput={(event) => rename(event.currentTarget.value)}
          />
          {lead && index === 0 && <span class="pill live">{lead}</span>}
          {checkup && (
            <span class={checkup.sound ? "pill good" : "pill bad"}>{checkup.sound ? "Sound" : "Not sound"}</span>
          )}
          {lead && index > 0 && (
            <button type="button" class="quiet" onClick={() => onChange((all) => [card, ...all.toSpliced(index, 1)])}>
              Make {lead.toLowerCase()}
            </button>
          )}
          <button type="button" aria-label={`Check ${card.name}`} disabled={task.busy} onClick={() => check([card])}>
            {state === "checking" ? "Checking…" : "Check"}
          </button>
          <Remove name={card.name} onClick={() => onChange((all) => all.toSpliced(index, 1))} />
        </div>
        <Details card={checkup ?? card} />
        {checkup && <Findings name={card.name} checkup={checkup} />}
      </li>
    );
  };
  return (
    <Card title="Players" hint="A folder of students' folders adds the whole class.">
      <AddPlayers
        world={world.name}
        verb="Add"
        builtIns={world.built_ins}
        onFound={(cards) => onChange((all) => [...all, ...cards])}
      />
      {players.length > 1 && (
        <p class="row">
          <span class="muted grow">{count(players.length, "player")}</span>
          <button type="button" disabled={task.busy} onClick={() => check(players)}>
            Check all
          </button>
          <button type="button" class="quiet" onClick={() => onChange(() => [])}>
            Remove all
          </button>
        </p>
      )}
      <Failure error={task.error} />
      <ul class="entries">{players.map(row)}</ul>
      <Launchers onChange={lookAgain} />
    </Card>
  );
}

function Findings({ name, checkup: { sound, trials, advice, log } }: { name: string; checkup: Checkup }) {
  const [fault, slowest] = [trials.at(-1)?.fault, Math.max(...trials.map((trial) => trial.slowest))];
  return (
    <>
      {sound && (
        <p class="muted small">
          It played {count(trials.length, "game")} without a fault. Its slowest move took {duration(slowest)}.
        </p>
      )}
      {fault && (
        <p class="notice bad">
          It <Prose text={fault} />.
        </p>
      )}
      {advice.map((text) => (
        <p key={text} class="notice warn">
          <Prose text={text} />.
        </p>
      ))}
      {log && <Log name={name} log={log} open={false} />}
    </>
  );
}
