import { useMemo } from "preact/hooks";
import { get, send } from "../api/client";
import type { About, JobRequest, Listed, Listing, Status } from "../api/types";
import { figure, jobTitle, sentence } from "../format";
import { useLoaded, useTask, useTitle } from "../hooks";
import { Card, Failure, Waiting } from "../parts";
import { go, link } from "../route";
import { State } from "../run/RunHeader";
import { Stage } from "../viewer/Stage";
import { moduleOf } from "../worlds";

const NAMES_SHOWN = 4;

export function Home({ worlds }: { worlds: About[] }) {
  const listing = useLoaded(
    () => get<Listing>(["runs"]),
    "",
    () => 2000,
  );
  useTitle("");
  return (
    <>
      <h1 class="motto">Where programs live, fight and evolve</h1>
      <div class="worlds">
        {worlds.map((world) => (
          <World key={world.name} world={world} />
        ))}
      </div>
      <Card title="Runs" hint={listing.value?.folder}>
        {listing.value && !listing.error ? <Runs runs={listing.value.runs} /> : <Waiting error={listing.error} />}
      </Card>
    </>
  );
}

function World({ world }: { world: About }) {
  const { scene, cover, showcase } = moduleOf(world.name);
  const picture = useMemo(() => scene(cover.frames), [scene, cover]);
  const task = useTask();
  const watch = async (): Promise<void> => {
    const request: JobRequest = {
      world: world.name,
      job: { kind: "play", games: 1 },
      seed: null,
      preset: null,
      ...showcase,
    };
    const file = await send<string, JobRequest>(["runs"], request);
    while ((await get<Status>(["runs", file])).live) await new Promise((resolve) => setTimeout(resolve, 30));
    go(link(["runs", file, "games", 1]));
  };
  return (
    <section class="card world">
      <Stage scene={picture} step={cover.step} still />
      <div class="stack">
        <h2>{sentence(world.name)}</h2>
        <p>{world.about}</p>
        <div class="row">
          <a class="button primary" href={link(["new", world.name])}>
            Set up a tournament
          </a>
          <button type="button" disabled={task.busy} onClick={() => task.run(watch)}>
            Watch a game
          </button>
          <a class="button" href={link(["play", world.name])}>
            Play yourself
          </a>
        </div>
        <Failure error={task.error} />
      </div>
    </section>
  );
}

function Runs({ runs }: { runs: Listed[] }) {
  if (runs.length === 0)
    return <p class="muted empty">No runs yet. Those that you start here or on the command line will appear.</p>;
  return (
    <table>
      <thead>
        <tr>
          <th>Run</th>
          <th>Job</th>
          <th>Players</th>
          <th class="figure">Games</th>
          <th>State</th>
          <th>Changed</th>
        </tr>
      </thead>
      <tbody>
        {runs.map(({ file, live, card, error }) => (
          <tr key={file}>
            <td class="tight">
              <a class="whole-row" href={link(["runs", file])}>
                {file}
              </a>
            </td>
            {card ? (
              <>
                <td>{jobTitle(card.job)}</td>
                <td class="muted">
                  {card.players.slice(0, NAMES_SHOWN).join(", ")}
                  {card.players.length > NAMES_SHOWN && ` and ${card.players.length - NAMES_SHOWN} more`}
                </td>
                <td class="figure">
                  {card.finished ? figure(card.games) : `${figure(card.games)} of ${figure(card.planned)}`}
                </td>
                <td>
                  <State live={live} finished={card.finished} />
                </td>
                <td class="muted tight">
                  {new Date(card.modified * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
                </td>
              </>
            ) : (
              <td colSpan={5} class="muted">
                {error}
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
