import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { get, startJob, watchJob } from "../api/client";
import type { About, Listed, Listing } from "../api/types";
import { lessonsOf } from "../evolution/lessons";
import { count, figure, jobTitle, sentence, unitOf } from "../format";
import { useLoaded, useTask, useTitle } from "../hooks";
import { Card, Failure, Waiting } from "../parts";
import { go, link } from "../route";
import { State } from "../run/RunHeader";
import { Stage } from "../viewer/Stage";
import { moduleOf } from "../worlds";
import { WATCHABLE } from "../worlds/life";
import seaCover from "../worlds/life-cover.png";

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
        {worlds.map((world) =>
          world.built_ins.length > 0 ? <Game key={world.name} world={world} /> : <Sea key={world.name} world={world} />,
        )}
      </div>
      <Card title="Runs" hint={listing.value?.folder}>
        {listing.value && !listing.error ? <Runs runs={listing.value.runs} /> : <Waiting error={listing.error} />}
      </Card>
    </>
  );
}

interface WorldCardProps {
  world: About;
  picture: ComponentChildren;
  /** What each button starts, by its label. The first is the main one. */
  shows: Record<string, () => Promise<void>>;
  links: Record<string, string>;
}

function WorldCard({ world, picture, shows, links }: WorldCardProps) {
  const task = useTask();
  return (
    <section class="card world">
      {picture}
      <div class="stack grow">
        <h2>{sentence(world.name)}</h2>
        <p>{world.about}</p>
        <div class="row">
          {Object.entries(shows).map(([label, show], place) => (
            <button
              key={label}
              type="button"
              class={place === 0 ? "primary" : ""}
              disabled={task.busy}
              onClick={() => task.run(show)}
            >
              {label}
            </button>
          ))}
          {Object.entries(links).map(([text, page]) => (
            <a key={page} class="button" href={link([page, world.name])}>
              {text}
            </a>
          ))}
        </div>
        <Failure error={task.error} />
      </div>
    </section>
  );
}

function Game({ world }: { world: About }) {
  const { scene, cover, showcase, lessons, pages = {}, match = "game", instructions } = moduleOf(world.name);
  const picture = useMemo(() => cover && scene(cover.frame), [scene, cover]);
  const watch = (): Promise<void> =>
    watchJob({
      world: world.name,
      players: [world.built_ins.at(0), world.built_ins.at(-1)].map((it) => ({ name: null, source: it?.name ?? "" })),
      ...showcase,
    });
  const evolves = world.yardsticks.length > 0;
  return (
    <WorldCard
      world={world}
      picture={picture && <Stage scene={picture} step={cover?.step ?? 0} still margin={20} />}
      shows={lessons ? lessonsOf(world.name) : { [`Watch a ${match}`]: watch }}
      links={{
        ...Object.fromEntries(Object.entries(pages).map(([page, { title }]) => [title, page])),
        ...(evolves && { "Set up an evolution": "evolve" }),
        "Set up a tournament": "new",
        ...(instructions && { "Play yourself": "play" }),
      }}
    />
  );
}

function Sea({ world }: { world: About }) {
  const watch = async (): Promise<void> => {
    const job = { kind: "simulate", steps: null } as const;
    go(link(["runs", await startJob({ world: world.name, job, start: { kind: "evolved" }, max_speed: WATCHABLE })]));
  };
  const picture = <img class="cover" src={seaCover} alt="" />;
  return (
    <WorldCard
      world={world}
      picture={picture}
      shows={{ "Watch an evolved world": watch }}
      links={{ "Start a world": "new" }}
    />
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
          <th class="figure">Length</th>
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
                <td class="tight">
                  {sentence(card.world)} {jobTitle(card.job).toLowerCase()}
                </td>
                <td class="muted">
                  {card.players.slice(0, NAMES_SHOWN).join(", ")}
                  {card.players.length > NAMES_SHOWN && ` and ${card.players.length - NAMES_SHOWN} more`}
                </td>
                <td class="figure">
                  {card.finished || card.planned === null
                    ? count(card.done, unitOf(card.job))
                    : `${figure(card.done)} of ${count(card.planned, unitOf(card.job))}`}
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
