import { useState } from "preact/hooks";
import { send } from "../api/client";
import { handout } from "../api/source";
import type { Changes, Job, JsonValue, Report } from "../api/types";
import { Action, Menu, NumberField } from "../controls";
import { count, duration, figure, lengthOf, readNumber, runTitle } from "../format";
import { type Task, useTask } from "../hooks";
import { Failure, Pairs, State } from "../parts";
import { link } from "../route";
import { Heading } from "../shell/Heading";
import { WATCHABLE } from "../worlds/life";
import { ExportMenu, exportsOf } from "./Exports";
import type { RunProps } from "./RunPage";
import { resume } from "./resume";

/** How far a job is, of how much, and what else describes it. */
function measure(report: Report): [done: number, planned: number | null, facts: string[]] {
  if (report.kind === "contest")
    return [report.games, report.planned, [count(report.standings.length, "player"), report.boards.join(", ")]];
  if (report.kind === "sweep") return [report.runs, report.planned, [count(report.variants.length, "variant")]];
  if (report.kind === "evolution") {
    const planned = report.job.kind === "evolve" ? report.job.generations : null;
    return [report.generations, planned, [`against ${report.opponents.join(", ")}`]];
  }
  const start = report.first_step === 0 ? [] : [`begins at turn ${figure(report.first_step)}`];
  const ending = report.extinct_at === null ? [] : [`extinct since turn ${figure(report.extinct_at)}`];
  const planned = report.job.kind === "simulate" ? report.job.steps : null;
  return [report.steps, planned, [...start, ...ending, `${report.settings.width}x${report.settings.height}`]];
}

export function RunHeader({ source, status: { report, live, outlook, failure }, error, onChange }: RunProps) {
  const task = useTask();
  const [{ job, finished }, [done, planned, facts]] = [report, measure(report)];
  const pace = report.kind === "simulation" && planned === null ? { max_speed: WATCHABLE } : {};
  const stop = (): Promise<unknown> => send(["runs", source.file, "stop"], null).finally(onChange);
  const goOn = (changes: Partial<Changes>): Promise<void> => resume(source.file, changes).finally(onChange);
  const total = report.kind === "simulation" && report.bots === 0 ? undefined : totalOf(job);
  const sweep = source.file.match(/^(.*)\.runs\//)?.[1];
  const note = (
    <>
      {!error && (failure ? <span class="pill bad">Failed</span> : <State live={live} finished={finished} />)}
      <p>{[lengthOf({ job, finished, done, planned }), ...facts, source.file].join(" · ")}</p>
    </>
  );
  return (
    <>
      <Heading trail={sweep ? [[link(["runs", `${sweep}.lud`]), "Sweep"]] : []} title={runTitle(report)} note={note}>
        {live && <Stop task={task} stop={stop} />}
        {!handout && !live && !finished && (
          <Action task={task} work={() => goOn(pace)} look="primary">
            Resume
          </Action>
        )}
        {!handout && !live && finished && total && (
          <Menu label="Keep going">
            {(close) => <Longer {...total} goOn={(changes) => goOn(changes).then(close)} />}
          </Menu>
        )}
        <Menu label="Settings">{() => <Pairs pairs={settingsOf(report)} />}</Menu>
        {!handout && <ExportMenu file={source.file} exports={exportsOf(report)} />}
        {!finished && planned !== null && <progress max={planned} value={done} />}
      </Heading>
      {outlook?.longest_seconds ? (
        <p class="muted small">
          {outlook.at_once} at a time. If every program used all its time, {count(outlook.left ?? 0, "game")} would take{" "}
          {duration(outlook.longest_seconds)}.
        </p>
      ) : null}
      <Failure error={task.error} />
    </>
  );
}

/** A job takes a moment to save. */
function Stop({ task, stop }: { task: Task; stop: () => Promise<unknown> }) {
  const [isAsked, setAsked] = useState(false);
  return (
    <Action task={task} work={() => stop().then(() => setAsked(true))}>
      {isAsked ? "Stopping…" : "Stop"}
    </Action>
  );
}

function settingsOf(report: Report): Record<string, string> {
  const shown = (value: JsonValue): string => [value].flat().join(", ");
  const all = { seed: report.seed, hash: report.hash, ...("settings" in report && report.settings) };
  return Object.fromEntries(Object.entries(all).map(([key, value]) => [key, shown(value)]));
}

interface Total {
  unit: "rounds" | "games" | "generations" | "steps";
  label: string;
  /** None for a world, which then runs until it is stopped. */
  offer?: number;
}

/** What can be raised to make a finished job go on. */
function totalOf(job: Job): Total | undefined {
  if (job.kind === "tournament") return { unit: "rounds", label: "Rounds in all", offer: job.rounds + 1 };
  if (job.kind === "play") return { unit: "games", label: "Games in all", offer: 2 * job.games };
  if (job.kind === "evolve") return { unit: "generations", label: "Generations in all", offer: 2 * job.generations };
  return job.kind === "simulate" ? { unit: "steps", label: "Turns in all" } : undefined;
}

function Longer({ unit, label, offer, goOn }: Total & { goOn: (changes: Partial<Changes>) => Promise<void> }) {
  const [typed, setTyped] = useState(String(offer ?? ""));
  const task = useTask();
  const isEndless = offer === undefined && typed.trim() === "";
  const work = async (): Promise<void> =>
    goOn(isEndless ? { endless: true, max_speed: WATCHABLE } : { [unit]: readNumber(label, typed) });
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        task.run(work);
      }}
    >
      <NumberField label={label} placeholder={offer ? "" : "until stopped"} value={typed} onChange={setTyped} />
      <Failure error={task.error} />
      <button type="submit" class="primary" disabled={task.busy}>
        Resume
      </button>
    </form>
  );
}
