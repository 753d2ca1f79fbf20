import { useEffect } from "preact/hooks";
import type { Job, PlayerCard } from "../api/types";
import { Choice, NumberField, optionsOf } from "../controls";
import { readNumber } from "../format";
import { useTask } from "../hooks";
import { Card, Failure } from "../parts";
import { moduleOf } from "../worlds";
import type { PageProps } from "../worlds/world";
import { findPlayers } from "./AddPlayers";
import { Roster } from "./Roster";
import { Setup, useJobSetup } from "./Setup";

const NUMBERS = {
  rounds: "Rounds",
  games: "Games",
  elo0: "Elo that counts as not better",
  elo1: "Elo that counts as better",
  max_games: "Most games",
};
type Numbers = keyof typeof NUMBERS;

interface Kind {
  title: string;
  about: string;
  /** What the first player is. */
  lead?: string;
  numbers: Numbers[];
  job: (number: (key: Numbers) => number) => Job;
}

const KINDS = {
  tournament: {
    title: "Tournament",
    about: "In a round, each pair plays on both seats, on each board.",
    numbers: ["rounds"],
    job: (number) => ({ kind: "tournament", rounds: number("rounds"), gauntlet: false }),
  },
  gauntlet: {
    title: "Gauntlet",
    about: "One newcomer plays each of the others.",
    lead: "Newcomer",
    numbers: ["rounds"],
    job: (number) => ({ kind: "tournament", rounds: number("rounds"), gauntlet: true }),
  },
  compare: {
    title: "Comparison",
    about: "Two players meet until a test says whether the new one is better.",
    lead: "New",
    numbers: ["elo0", "elo1", "max_games"],
    job: (number) => ({ kind: "compare", elo0: number("elo0"), elo1: number("elo1"), max_games: number("max_games") }),
  },
  play: {
    title: "Match",
    about: "The same players meet for a number of games, changing seats.",
    numbers: ["games"],
    job: (number) => ({ kind: "play", games: number("games") }),
  },
} satisfies Record<string, Kind>;

/** `add` in the address is a player to enter. */
export function NewJob({ world, query }: PageProps) {
  const { draft, change, settings, start } = useJobSetup("new", world, {
    kind: "tournament" as keyof typeof KINDS,
    players: [] as PlayerCard[],
    ...{ rounds: String(moduleOf(world.name).rounds ?? 1), games: "2", elo0: "0", elo1: "10", max_games: "40000" },
  });
  const [kind, { players }]: [Kind, typeof draft] = [KINDS[draft.kind], draft];
  const [entering, added] = [useTask(), query.get("add")];
  const enter = async (source: string): Promise<void> => {
    const cards = await findPlayers(world.name, source);
    change(({ players }) => ({
      players: [...players, ...cards.filter((card) => players.every((it) => it.source !== card.source))],
    }));
  };
  useEffect(() => void (added && entering.run(() => enter(added))), [added]);
  const number = (key: Numbers): number => readNumber(NUMBERS[key], draft[key], !key.startsWith("elo"));
  return (
    <Setup
      settings={settings}
      lack={players.length < 2 && "Add two players to start."}
      start={async () => start(kind.job(number), { players })}
    >
      <Card title={kind.title}>
        <Choice
          label="Format"
          options={optionsOf(KINDS)}
          about={kind.about}
          value={draft.kind}
          onChange={(kind) => change({ kind })}
        />
        <div class="numbers">
          {kind.numbers.map((key) => (
            <NumberField
              key={key}
              label={NUMBERS[key]}
              value={draft[key]}
              onChange={(value) => change({ [key]: value })}
            />
          ))}
        </div>
      </Card>
      <Failure error={entering.error} />
      <Roster
        world={world}
        choices={draft.choices}
        players={players}
        lead={kind.lead}
        onChange={(update) => change((before) => ({ players: update(before.players) }))}
      />
    </Setup>
  );
}
