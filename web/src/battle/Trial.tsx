// One button that fights an opponent, or all the shipped armies, on many maps.

import { useState } from "preact/hooks";
import { get, startContest } from "../api/client";
import type { About, Filter, GamePage, Job, RuleUse, Standing, Status } from "../api/types";
import { byOpponent, ResultChart } from "../charts/bars";
import { percent, reasonText, sentence } from "../format";
import { useDraft, useTask } from "../hooks";
import { Card, Failure } from "../parts";
import { link } from "../route";
import { ArmyChoice } from "./ArmyChoice";

/** Against each opponent. */
const BATTLES = [20, 100, 200, 1000];
const ALL = ":all";

interface TrialProps {
  world: About;
  path: string;
  /** The names of the armies that come with Ludarium. */
  shipped: string[];
  canFight: boolean;
  /** Saves the army, and gives what to do with the counts of its rules. */
  onStart: () => Promise<(uses: RuleUse[]) => void>;
}

interface Verdict {
  file: string;
  title: string;
  standing?: Standing;
  /** By player. */
  names?: string[];
  /** The first game that it lost, and that it won. */
  games?: (number | undefined)[];
}

/** Wilson's 95% interval. A draw is half a win. */
function winRate({ wins, losses, draws }: Standing): [rate: number, low: number, high: number] {
  const [games, z] = [Math.max(1, wins + losses + draws), 1.96];
  const rate = (wins + draws / 2) / games;
  const [middle, reach] = [
    rate + (z * z) / 2 / games,
    z * Math.sqrt((rate * (1 - rate) + (z * z) / 4 / games) / games),
  ];
  return [rate, (middle - reach) / (1 + (z * z) / games), (middle + reach) / (1 + (z * z) / games)];
}

export function Trial({ world, path, shipped, canFight, onStart }: TrialProps) {
  const [draft, change] = useDraft("trial", { opponent: "foxes", preset: "default", battles: 100 });
  const [{ past }, setPast] = useDraft<{ past: Verdict[] }>(`trials ${path}`, { past: [] });
  const [running, setRunning] = useState<Verdict | undefined>(undefined);
  const task = useTask();

  const fight = async (): Promise<void> => {
    const showUses = await onStart();
    const isGauntlet = draft.opponent === ALL;
    const opponents = isGauntlet ? shipped : [draft.opponent];
    const job: Job = isGauntlet
      ? { kind: "tournament", rounds: draft.battles / 2, gauntlet: true }
      : { kind: "play", games: draft.battles };
    const file = await startContest(world.name, job, [path, ...opponents], { preset: draft.preset });
    const verdict: Verdict = { file, title: "" };
    for (let live = true; live; await new Promise((resolve) => setTimeout(resolve, live ? 200 : 0))) {
      const { report, failure, ...status } = await get<Status>(["runs", file]);
      if (failure || report.kind !== "contest") throw new Error(failure ?? "");
      verdict.names = report.players.map(({ name }) => name);
      verdict.title = `against ${isGauntlet ? "them all" : verdict.names[1]}`;
      verdict.standing = report.standings.find(({ player }) => player === 0);
      setRunning({ ...verdict });
      live = status.live;
    }
    const first = async (filter: Filter) => (await get<GamePage>(["runs", file, "games"], filter)).rows[0]?.game;
    const beaten = verdict.standing?.against.findIndex(([wins]) => wins > 0) ?? -1;
    verdict.games = [await first({ loser: 0 }), beaten < 0 ? undefined : await first({ loser: beaten })];
    showUses((await get<RuleUse[][]>(["runs", file, "rules"]))[0] ?? []);
    setPast((before) => ({ past: [verdict, ...before.past].slice(0, 4) }));
  };
  const [latest, ...earlier] = task.busy && running ? [running, ...past] : past;
  const start = (): void => {
    setRunning(undefined);
    task.run(fight);
  };
  return (
    <Card>
      <div class="row trial">
        <ArmyChoice world={world} label="Against" value={draft.opponent} onChange={(opponent) => change({ opponent })}>
          <option value={ALL}>All shipped</option>
        </ArmyChoice>
        <label class="field">
          On
          <select value={draft.preset} onChange={(event) => change({ preset: event.currentTarget.value })}>
            {world.presets.map(({ name, about }) => (
              <option key={name} value={name} title={about}>
                {sentence(name)}
              </option>
            ))}
          </select>
        </label>
        <label class="field">
          Battles
          <select value={draft.battles} onChange={(event) => change({ battles: Number(event.currentTarget.value) })}>
            {BATTLES.map((battles) => (
              <option key={battles}>{battles}</option>
            ))}
          </select>
        </label>
      </div>
      <button type="button" class="primary" disabled={task.busy || !canFight} onClick={start}>
        {task.busy ? "Fighting…" : canFight ? "Fight" : "Mend the mistakes to fight"}
      </button>
      <Failure error={task.error} />
      {latest?.standing && <Result {...latest} standing={latest.standing} />}
      {earlier.length > 0 && (
        <p class="muted small">
          Before: {earlier.map((it) => it.standing && `${percent(winRate(it.standing)[0])} ${it.title}`).join(", ")}
        </p>
      )}
    </Card>
  );
}

function Result({ file, title, standing, names = [], games = [] }: Verdict & { standing: Standing }) {
  const [rate, low, high] = winRate(standing);
  const causes = Object.entries(standing.losses_by_reason).sort(([, a], [, b]) => b - a);
  return (
    <>
      <p>
        <strong class="win-rate">{percent(rate)}</strong> won {title}{" "}
        <span class="muted">
          ({percent(low)} to {percent(high)})
        </span>
      </p>
      <div class="interval" aria-hidden="true">
        <span style={{ left: `${100 * low}%`, right: `${100 - 100 * high}%` }} />
      </div>
      {names.length > 2 && (
        <ResultChart rows={byOpponent(standing, names, (query) => link(["runs", file, "games"], query))} />
      )}
      <p class="muted small">
        {standing.wins} won, {standing.losses} lost, {standing.draws} drawn.{" "}
        {causes.length > 0 &&
          `Its defeats: ${causes.map(([reason, losses]) => `${reasonText(reason).toLowerCase()} (${losses})`).join(", ")}.`}
      </p>
      <div class="row">
        {["Watch a defeat", "Watch a victory"].map(
          (label, index) =>
            games[index] && (
              <a key={label} class="button" href={link(["runs", file, "games", games[index]])}>
                {label}
              </a>
            ),
        )}
        <a href={link(["runs", file, "players", 0])}>All battles</a>
      </div>
    </>
  );
}
