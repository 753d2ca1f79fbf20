import { send } from "../api/client";
import type { About, Job, JobRequest, PlayerCard } from "../api/types";
import { readNumber, sentence } from "../format";
import { useDraft, useTask, useTitle } from "../hooks";
import { Card, Failure, Segments } from "../parts";
import { go, link } from "../route";
import { Roster } from "../setup/Roster";
import { type Choices, SettingsForm } from "../setup/SettingsForm";
import { NO_SWEEP, type SweepDraft, SweepFields, swept } from "../setup/SweepFields";

const NUMBERS = {
  rounds: "Rounds",
  games: "Games",
  elo0: "Elo that counts as not better",
  elo1: "Elo that counts as better",
  max_games: "Most games",
  seed: "Seed",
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

interface Draft extends Record<Numbers, string> {
  kind: keyof typeof KINDS;
  players: PlayerCard[];
  choices: Choices;
  sweep: SweepDraft;
}

export function NewJob({ world }: { world: About }) {
  const [draft, setDraft] = useDraft<Draft>(`job:${world.name}`, {
    kind: "tournament",
    players: [],
    sweep: NO_SWEEP,
    choices: { preset: null, settings: {} },
    ...{ rounds: "1", games: "2", elo0: "0", elo1: "10", max_games: "40000", seed: "" },
  });
  const change = (part: Partial<Draft>): void => setDraft((before) => ({ ...before, ...part }));
  const kind: Kind = KINDS[draft.kind];
  const task = useTask();
  useTitle(`New ${kind.title.toLowerCase()}`);

  const number = (key: Numbers): number => readNumber(NUMBERS[key], draft[key], !key.startsWith("elo"));
  const start = async (): Promise<void> => {
    const players = draft.players.map(({ name, source }) => ({ name, source }));
    const seed = draft.seed.trim() === "" ? null : number("seed");
    const request: JobRequest = {
      world: world.name,
      job: swept(kind.job(number), draft.sweep),
      players,
      seed,
      ...draft.choices,
    };
    go(link(["runs", await send<string, JobRequest>(["runs"], request)]));
  };
  const input = (key: Numbers) => (
    <label key={key} class="field grow">
      {NUMBERS[key]}
      <input
        inputMode="numeric"
        placeholder={key === "seed" ? "a new one" : ""}
        value={draft[key]}
        onInput={(event) => change({ [key]: event.currentTarget.value })}
      />
    </label>
  );
  const kinds = Object.entries(KINDS).map(([name, { title }]): [Draft["kind"], string] => [
    name as Draft["kind"],
    title,
  ]);
  return (
    <>
      <h1>
        {sentence(world.name)}: a new {kind.title.toLowerCase()}
      </h1>
      <div class="setup">
        <Roster
          world={world}
          choices={draft.choices}
          players={draft.players}
          lead={kind.lead}
          onChange={(update) => setDraft((before) => ({ ...before, players: update(before.players) }))}
        />
        <Card>
          <div class="stack">
            <div class="field">
              Format
              <Segments
                label="Format"
                options={kinds}
                value={draft.kind}
                onChange={(chosen) => change({ kind: chosen })}
              />
              <span class="muted small">{kind.about}</span>
            </div>
            <div class="numbers">{[...kind.numbers, "seed" as const].map(input)}</div>
            <SettingsForm world={world} choices={draft.choices} onChange={(choices) => change({ choices })} />
            <SweepFields draft={draft.sweep} onChange={(sweep) => change({ sweep })} />
            <Failure error={task.error} />
            <button
              type="button"
              class="primary large"
              disabled={task.busy || draft.players.length < 2}
              onClick={() => task.run(start)}
            >
              {task.busy ? "Building the players…" : draft.players.length < 2 ? "Add two players to start" : "Start"}
            </button>
          </div>
        </Card>
      </div>
    </>
  );
}
