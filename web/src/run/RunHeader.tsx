import { address, send } from "../api/client";
import { handout, type RunSource } from "../api/source";
import type { Status } from "../api/types";
import { count, duration, figure, jobTitle, sentence } from "../format";
import { useTask } from "../hooks";
import { Failure } from "../parts";
import { resume } from "./resume";

const EXPORTS = {
  "report.html": "Report, as one page",
  "standings.csv": "Standings, CSV",
  "games.csv": "Games, CSV",
  "standings.json": "Standings, JSON",
  "games.json": "Games, JSON",
};

export function State({ live, finished }: { live: boolean; finished: boolean }) {
  if (live) return <span class="pill live">Running</span>;
  return finished ? <span class="pill good">Finished</span> : <span class="pill warn">Stopped</span>;
}

export function Download({
  file,
  name,
  player,
  label,
}: {
  file: string;
  name: string;
  player?: [number, string];
  label: string;
}) {
  const saved = [file.replace(/\.lud$/, ""), player?.[1], name].filter(Boolean).join("-");
  return (
    <a class="button" href={address(["runs", file, "export", name], { player: player?.[0] })} download={saved}>
      {label}
    </a>
  );
}

export function RunHeader({ source, status, onChange }: { source: RunSource; status: Status; onChange: () => void }) {
  const { summary, live, outlook } = status;
  const task = useTask();
  const button = (label: string, work: () => Promise<unknown>) => (
    <button type="button" disabled={task.busy} onClick={() => task.run(work).then(onChange)}>
      {label}
    </button>
  );
  const { job, finished } = summary;
  const planned = `${job.kind === "compare" ? "up to " : ""}${count(summary.planned, "game")}`;
  const facts = [
    finished ? count(summary.games, "game") : `${figure(summary.games)} of ${planned}`,
    count(summary.standings.length, "player"),
    summary.boards.join(", "),
    `seed ${summary.seed}`,
    source.file,
  ];
  return (
    <header class="run-header">
      <div class="row spread">
        <div>
          <h1>
            {sentence(summary.world)} {jobTitle(job).toLowerCase()} <State live={live} finished={finished} />
          </h1>
          <p class="muted">{facts.join(" · ")}</p>
        </div>
        {!handout && (
          <div class="row">
            {live && button("Stop", () => send(["runs", source.file, "stop"], null))}
            {!live && !finished && button("Resume", () => resume(source.file))}
            {!live &&
              finished &&
              job.kind === "tournament" &&
              button("One more round", () => resume(source.file, { rounds: job.rounds + 1 }))}
            <details class="menu">
              <summary class="button">Export</summary>
              <div>
                {Object.entries(EXPORTS).map(([name, label]) => (
                  <Download key={name} file={source.file} name={name} label={label} />
                ))}
              </div>
            </details>
          </div>
        )}
      </div>
      {!finished && <progress max={summary.planned} value={summary.games} />}
      {outlook?.longest_seconds ? (
        <p class="muted">
          {outlook.at_once} at a time. If every program used all its time, {count(outlook.games_left, "game")} would
          take {duration(outlook.longest_seconds)}.
        </p>
      ) : null}
      <Failure error={task.error} />
    </header>
  );
}
