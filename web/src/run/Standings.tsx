import type { RunSummary } from "../api/source";
import type { Decision } from "../api/types";
import { longestOf, RatingAxis, ResultBar, ResultLegend, Whisker } from "../charts/bars";
import { LineChart } from "../charts/LineChart";
import { tightScaleOver } from "../charts/scale";
import { count, figure, interval, rounded, signed } from "../format";
import { Card } from "../parts";
import type { RunView } from "./ContestPage";

export function Standings(view: RunView) {
  const { source, summary } = view;
  const absent = summary.players.filter((player) => player.problem !== null);
  return (
    <>
      {absent.length > 0 && (
        <p class="notice warn">
          Not playing: {absent.map((player) => player.name).join(", ")}. <a href={source.link(["entries"])}>See why</a>
        </p>
      )}
      {summary.verdict && <Comparison summary={summary as RunSummary & Decision} />}
      <Table {...view} />
    </>
  );
}

function Table({ source, summary: { games, standings, first_move, is_rated, verdict } }: RunView) {
  const rows = standings.map((it) => ({
    ...it,
    won: it.wins,
    drawn: it.draws,
    lost: it.losses - it.faults,
    fault: it.faults,
  }));
  const hasDraws = rows.some((row) => row.draws > 0);
  const hasScores = rows.some((row) => row.mean_score !== row.wins / Math.max(1, row.wins + row.losses + row.draws));
  // A comparison gives the difference, which two ratings around 0 would seem to contradict.
  const hasRatings = is_rated && !verdict;
  // A broken entry is rated so far below the rest that it would squeeze them into a dot.
  const sound = rows.filter((row) => row.faults <= row.wins + row.drawn + row.lost);
  const ends = (sound.length > 2 ? sound : rows).flatMap((row) => [row.elo_low, row.elo_high]);
  const [longest, scale] = [longestOf(rows), tightScaleOver(ends, 4)];
  return (
    <Card>
      <table class="standings">
        <thead>
          <tr>
            <th class="figure">#</th>
            <th>Player</th>
            <th class="figure">Won</th>
            <th class="figure">Lost</th>
            {hasDraws && <th class="figure">Drawn</th>}
            <th class="figure">Faults</th>
            {hasScores && <th class="figure">Mean score</th>}
            <th class="marks">Wins and losses</th>
            {hasRatings && (
              <>
                <th class="figure">Elo</th>
                <th class="marks">
                  <RatingAxis scale={scale} />
                </th>
                <th class="figure">95% interval</th>
              </>
            )}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.player}>
              <td class="figure muted">{row.rank}</td>
              <td class="player">
                <a href={source.link(["players", row.player])}>{row.name}</a>
              </td>
              <td class="figure">{figure(row.wins)}</td>
              <td class="figure">{figure(row.losses)}</td>
              {hasDraws && <td class="figure">{figure(row.draws)}</td>}
              <td class="figure">
                <span class={row.faults > 0 ? "pill bad" : "muted"}>{figure(row.faults)}</span>
              </td>
              {hasScores && <td class="figure">{rounded(row.mean_score)}</td>}
              <td class="marks">
                <ResultBar results={row} longest={longest} />
              </td>
              {hasRatings && (
                <>
                  <td class="figure strong">{signed(row.elo)}</td>
                  <td class="marks">
                    <Whisker rating={row} scale={scale} />
                  </td>
                  <td class="figure muted">{interval(row)}</td>
                </>
              )}
            </tr>
          ))}
        </tbody>
      </table>
      <div class="row spread">
        <ResultLegend rows={rows} />
        <p class="muted small">
          A fault is a late or illegal move, a crash, no greeting or a broken limit.
          {hasRatings && " The average Elo is 0."}
          {first_move && games > 0 && ` Moving first is worth ${signed(first_move.elo)} (${interval(first_move)}).`}
        </p>
      </div>
    </Card>
  );
}

function Comparison({ summary }: { summary: RunSummary & Decision }) {
  const [candidate, baseline] = summary.players.map((player) => player.name);
  const margin = summary.job.kind === "compare" ? summary.job.elo1 : 0;
  const titles = {
    better: `${candidate} is better than ${baseline}`,
    "not-better": `${candidate} is not ${margin} Elo better than ${baseline}`,
    undecided: summary.repeating
      ? `Undecided: the same ${count(summary.distinct_games, "game")} kept repeating`
      : "Undecided so far",
  };
  const levels = [
    { y: summary.llr_bound, label: "better" },
    { y: -summary.llr_bound, label: "not better" },
  ];
  const hint = `The advantage of ${candidate} is ${signed(summary.elo)} Elo (${interval(summary)}). The test ends when the evidence reaches a dashed line.`;
  return (
    <Card title={titles[summary.verdict]} hint={hint}>
      <LineChart
        title="Log likelihood ratio"
        series={[{ points: summary.trace ?? [], colour: "var(--first)" }]}
        levels={levels}
        unit="games"
        format={String}
      />
    </Card>
  );
}
