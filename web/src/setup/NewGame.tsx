import { send } from "../api/client";
import type { About, PlayerCard, SessionRequest } from "../api/types";
import { Choice } from "../controls";
import { useDraft } from "../hooks";
import { Card } from "../parts";
import { go, link } from "../route";
import { moduleOf } from "../worlds";
import { AddPlayers, onlyOne } from "./AddPlayers";
import { Details } from "./Details";
import { type Choices, NO_CHOICES, SettingsForm } from "./SettingsForm";
import { Setup } from "./Setup";

const PERSON = ":person";
const PROGRAM = ":program";

interface Draft {
  /** A built-in's name, or one of the two above. */
  opponent: string;
  program: PlayerCard | null;
  movesFirst: boolean;
  choices: Choices;
}

export function NewGame({ world }: { world: About }) {
  const [draft, change] = useDraft<Draft>(`play ${world.name}`, {
    opponent: world.built_ins[0]?.name ?? PERSON,
    program: null,
    movesFirst: true,
    choices: NO_CHOICES,
  });

  const [{ opponent, program }, { realTime, instructions }] = [draft, moduleOf(world.name)];
  const bot = opponent === PROGRAM ? program : { name: null, source: opponent };
  const start = async (): Promise<void> => {
    const copies = opponent === PROGRAM && program?.command ? 1 : (realTime?.opponents ?? 1);
    const seats = [null, ...Array(copies).fill(opponent === PERSON ? null : bot)];
    const request: SessionRequest = {
      world: world.name,
      seats: draft.movesFirst ? seats : seats.reverse(),
      ...draft.choices,
    };
    go(link(["sessions", await send<number, SessionRequest>(["sessions"], request)]));
  };
  const opponents = world.built_ins.map(({ name }): [string, string] => [name, name]);
  opponents.push([PROGRAM, realTime ? "A file" : "A program"]);
  if (!realTime) opponents.push([PERSON, "Another person"]);
  return (
    <Setup
      verb="Play"
      lack={!bot && "Choose the opponent's file."}
      start={start}
      settings={
        <SettingsForm world={world} single choices={draft.choices} onChange={(choices) => change({ choices })} />
      }
    >
      <Card title="Game" hint={instructions}>
        <Choice
          label="Against"
          options={opponents}
          about={world.built_ins.find(({ name }) => name === opponent)?.about}
          value={opponent}
          onChange={(opponent) => change({ opponent })}
        />
        {opponent === PROGRAM && (
          <AddPlayers world={world.name} verb="Use" onFound={(cards) => change({ program: onlyOne(cards) })} />
        )}
        {opponent === PROGRAM && program && <Details card={program} />}
        {opponent !== PERSON && !realTime && (
          <Choice
            label="You move"
            options={[
              [true, "First"],
              [false, "Second"],
            ]}
            value={draft.movesFirst}
            onChange={(movesFirst) => change({ movesFirst })}
          />
        )}
      </Card>
    </Setup>
  );
}
