import { useMemo } from "preact/hooks";
import { openJob, watchJob } from "../api/client";
import type { About } from "../api/types";
import { Action } from "../controls";
import { lessonsOf } from "../evolution/lessons";
import { sentence } from "../format";
import { useTask, useTitle } from "../hooks";
import { Failure } from "../parts";
import { link } from "../route";
import { Still } from "../viewer/Stage";
import { isGame, moduleOf } from "../worlds";
import { WATCHABLE } from "../worlds/life";
import seaCover from "../worlds/life-cover.png";
import { Heading } from "./Heading";
import { RunList } from "./RunList";
import { pagesOf } from "./WorldPage";

export function Home({ worlds }: { worlds: About[] }) {
  useTitle("");
  return (
    <>
      <Heading title="Where programs live, fight and evolve" />
      <div class="worlds">
        {worlds.map((world) => (
          <WorldCard key={world.name} world={world} />
        ))}
      </div>
      <RunList />
    </>
  );
}

function WorldCard({ world }: { world: About }) {
  const task = useTask();
  return (
    <section class="card world">
      <Cover world={world.name} />
      <h2>{sentence(world.name)}</h2>
      <p class="muted">{world.about}</p>
      <ul>
        {Object.entries(showsOf(world)).map(([label, show], place) => (
          <li key={label}>
            <Action task={task} work={show} look={place === 0 ? "primary" : "link"}>
              {label}
            </Action>
          </li>
        ))}
        {Object.entries(pagesOf(world)).map(([page, { title }]) => (
          <li key={page}>
            <a href={link([page, world.name])}>{title}</a>
          </li>
        ))}
        <Failure error={task.error} />
      </ul>
    </section>
  );
}

function Cover({ world }: { world: string }) {
  const { scene, cover } = moduleOf(world);
  const picture = useMemo(() => cover && scene(cover.frame), [scene, cover]);
  if (picture) return <Still scene={picture} step={cover?.step ?? 0} fills />;
  if (!isGame(world)) return <img class="still" src={seaCover} alt="" />;
  return <div class="still monogram">{sentence(world).charAt(0)}</div>;
}

/** What is one click away from moving, by the label of its button. The first is the main one. */
function showsOf({ name: world, built_ins }: About): Record<string, () => Promise<void>> {
  if (!isGame(world)) {
    const job = { kind: "simulate", steps: null } as const;
    return {
      "Watch an evolved world": () => openJob({ world, job, start: { kind: "evolved" }, max_speed: WATCHABLE }),
    };
  }
  const { lessons, showcase, match = "game" } = moduleOf(world);
  const { players = [0, -1].map((place) => built_ins.at(place)?.name ?? ""), settings = {} } = showcase ?? {};
  return lessons ? lessonsOf(world) : { [`Watch a ${match}`]: () => watchJob(world, players, { settings }) };
}
