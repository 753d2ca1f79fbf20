import { render } from "preact";
import { useErrorBoundary, useLayoutEffect } from "preact/hooks";
import { get } from "./api/client";
import { handout, runSource } from "./api/source";
import type { About } from "./api/types";
import { messageOf, useLoaded } from "./hooks";
import { DeadEnd, Opening } from "./parts";
import { SessionPage } from "./play/SessionPage";
import { type Route, useRoute } from "./route";
import { RunPage } from "./run/RunPage";
import { Home } from "./shell/Home";
import { TopBar } from "./shell/TopBar";
import { WorldPage } from "./shell/WorldPage";

function App() {
  const route = useRoute();
  const loaded = useLoaded(
    async () => (handout ? [] : get<About[]>(["worlds"])),
    "",
    () => 0,
  );
  const [worlds, path] = [loaded.value, route.path.join("/")];
  const world = route.path[0] === "runs" ? undefined : worlds?.find(({ name }) => name === route.path[1]);
  useLayoutEffect(() => void scrollTo(0, 0), [path]);
  return (
    <>
      <TopBar worlds={worlds ?? []} current={world} />
      <main>{worlds ? <Page {...{ worlds, world, route }} /> : <Opening error={loaded.error} />}</main>
    </>
  );
}

function Page({ worlds, world, route }: { worlds: About[]; world?: About; route: Route }) {
  const [crash, recover] = useErrorBoundary(reportError);
  useLayoutEffect(() => void (crash && recover()), [route]);
  const [page, name, ...rest] = route.path;
  if (crash) return <DeadEnd error={messageOf(crash)} />;
  if (handout) return <RunPage source={runSource("")} route={route} />;
  if (page === undefined) return <Home worlds={worlds} />;
  if (world) return <WorldPage key={name} world={world} page={page} query={route.query} />;
  if (page === "sessions" && name) return <SessionPage key={name} id={name} run={route.query.get("run")} />;
  if (page === "runs" && name) return <RunPage key={name} source={runSource(name)} route={{ ...route, path: rest }} />;
  return <DeadEnd error="There is no such page." />;
}

// A canvas does not draw again when a font arrives.
document.fonts
  .load("1em Inter")
  .finally(() => render(<App />, document.body.appendChild(document.createElement("div"))));
