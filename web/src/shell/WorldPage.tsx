// The pages on which something is begun in a world. Each world has those that suit it, as tabs.
import type { About } from "../api/types";
import { Tabs } from "../controls";
import { sentence } from "../format";
import { useTitle } from "../hooks";
import { DeadEnd } from "../parts";
import { link } from "../route";
import { NewEvolution } from "../setup/NewEvolution";
import { NewGame } from "../setup/NewGame";
import { NewJob } from "../setup/NewJob";
import { NewWorld } from "../setup/NewWorld";
import { isGame, moduleOf } from "../worlds";
import type { Pages } from "../worlds/world";
import { Heading } from "./Heading";

export function pagesOf({ name, yardsticks }: About): Pages {
  if (!isGame(name)) return { new: { title: "Set up a world", Page: NewWorld } };
  const { instructions, pages } = moduleOf(name);
  return {
    new: { title: "Set up a tournament", Page: NewJob },
    ...(yardsticks.length > 0 && { evolve: { title: "Set up an evolution", Page: NewEvolution } }),
    ...(instructions && { play: { title: "Play yourself", Page: NewGame } }),
    ...pages,
  };
}

export function WorldPage({ world, page, query }: { world: About; page: string; query: URLSearchParams }) {
  const pages = Object.entries(pagesOf(world));
  const shown = pages.find(([address]) => address === page)?.[1];
  const tabs = pages.map(([address, { title }]): [string, string] => [link([address, world.name]), title]);
  useTitle(`${shown?.title ?? "No such page"} · ${sentence(world.name)}`);
  return (
    <>
      <Heading title={sentence(world.name)} note={<Tabs tabs={tabs} current={link([page, world.name])} />} />
      {shown ? <shown.Page key={page} world={world} query={query} /> : <DeadEnd error="There is no such page." />}
    </>
  );
}
