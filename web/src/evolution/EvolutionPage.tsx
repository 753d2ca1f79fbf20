import { useEffect, useMemo, useState } from "preact/hooks";
import { handout } from "../api/source";
import type { Company, Evolved, Replay } from "../api/types";
import { Segments } from "../controls";
import { figure } from "../format";
import { useLatest, useLoaded } from "../hooks";
import { useKeys } from "../keys";
import { Card, Empty, Failure, Opening } from "../parts";
import { numberIn } from "../route";
import type { RunProps } from "../run/RunPage";
import { isRushing, usePlayhead, useStepInAddress } from "../viewer/playhead";
import { Stage } from "../viewer/Stage";
import { emphasised, useSubject } from "../viewer/subject";
import { Timeline } from "../viewer/Timeline";
import { Lenses, PanelTabs, Viewer } from "../viewer/Viewer";
import { moduleOf } from "../worlds";
import type { Point } from "../worlds/world";
import { ChampionPanel } from "./ChampionPanel";
import { LearningPanel } from "./LearningPanel";
import { PACES, type Pace, type Tour, useTour } from "./useTour";

const PANELS = ["Learning", "Close up", "Champion"] as const;
/** Unless it is told to stay, the page shows this many steps of a round, from where most happens. */
const GLANCE = 150;
const SPEED = { tour: 60, stay: 30, newest: 1000 };
/** The colour of opponents: the last, which is grey. */
const GREY = 9;

type Props = RunProps & { evolved: Evolved };

interface Round {
  replay: Replay;
  company: Company;
  round: number;
}

export function EvolutionPage(props: Props) {
  if (props.evolved.generations > 0) return <Loader {...props} />;
  return (
    <Card>
      <Empty>No generation has finished yet.</Empty>
    </Card>
  );
}

function Loader(props: Props) {
  const tour = useTour(props.route.query, props.evolved.generations);
  const { generation, company, round } = tour;
  const shown = useLoaded(
    async () => ({ replay: await props.source.replay(generation, { company, round }), company, round }),
    `${generation} ${company} ${round}`,
  );
  return shown.value ? (
    <Screening {...props} tour={tour} shown={shown.value} error={shown.error} />
  ) : (
    <Opening error={shown.error} />
  );
}

function Screening({
  source,
  route,
  evolved,
  tour,
  shown,
  error,
}: Props & { tour: Tour; shown: Round; error?: string }) {
  const [world, { replay, company, round }] = [moduleOf(evolved.world), shown];
  const scene = useMemo(() => world.scene(replay.frame), [world, replay]);
  const [panel, setPanel] = useState<(typeof PANELS)[number]>("Learning");
  const [subject, choose] = useSubject(
    async (id) => (world.hasCloseUps ? source.closeUps(replay.game, id, { company, round }) : []),
    `${replay.game} ${company} ${round}`,
    panel === "Close up" ? scene.firstOf?.(0) : undefined,
  );
  const [lens, setLens] = useState<string | undefined>(undefined);
  const linked = numberIn(route.query, "step");
  const opening = useMemo(() => scene.liveliest?.(GLANCE) ?? 0, [scene]);
  const head = usePlayhead({
    first: 0,
    last: replay.steps,
    initial: tour.pace === "stay" ? 0 : opening,
    autoplay: true,
    speed: SPEED[tour.pace],
    onEnd: tour.next,
    reel: replay,
  });
  const [step, latest] = [Math.min(head.step, replay.steps), useLatest(tour)];
  const hasSeenEnough = tour.pace !== "stay" && head.playing && step >= opening + GLANCE;
  useEffect(() => {
    if (hasSeenEnough) latest.current.next();
  }, [hasSeenEnough, latest]);
  const place = { generation: replay.game, company, round, step: head.playing ? undefined : step };
  useStepInAddress(source.link([], tour.pace === "stay" || !head.playing ? place : {}), linked, head.seek);
  useKeys({
    "The generation before or after": {
      "[": () => tour.visit(tour.generation - 1),
      "]": () => tour.visit(tour.generation + 1),
    },
  });

  const setPace = (pace: Pace): void => {
    tour.setPace(pace);
    head.setSpeed(SPEED[pace]);
  };
  const click = (point: Point): void => {
    choose(scene.pick?.(point, step));
    setPanel("Close up");
    tour.setPace("stay");
    head.setSpeed(Math.min(head.speed, 10));
  };
  const isOpponent = (seat: number): boolean => company === "opponents" && seat > 0;
  const colourOf = (seat: number): number => (isOpponent(seat) ? GREY : seat);
  const names = replay.seats.map((seat) =>
    isOpponent(seat)
      ? (evolved.opponents[(round + seat - 1) % evolved.opponents.length] ?? "")
      : `generation ${replay.game}`,
  );
  const companies: [Company, string][] = [
    ["kin", "Among its kin"],
    ["opponents", `Against ${evolved.opponents.length > 1 ? "its opponents" : evolved.opponents[0]}`],
  ];
  if (world.map) companies.push(["alone", "Alone"]);
  const tools = (
    <>
      <input
        type="range"
        class="grow"
        aria-label="Generation"
        title="Generation ([ and ])"
        min={1}
        max={evolved.generations}
        value={tour.generation}
        onInput={(event) => tour.visit(event.currentTarget.valueAsNumber)}
      />
      <Segments label="Pace" options={Object.entries(PACES) as [Pace, string][]} value={tour.pace} onChange={setPace} />
    </>
  );
  const beside = (
    <>
      <PanelTabs names={world.Panel ? PANELS : PANELS.toSpliced(1, 1)} value={panel} onChange={setPanel} />
      <Card>
        {!handout && <Segments label="Company" options={companies} value={tour.company} onChange={tour.setCompany} />}
        {panel === "Close up" && world.lenses && (
          <Lenses options={world.lenses} value={lens ?? world.lenses[0]?.[0]} onChange={setLens} />
        )}
        <Failure error={error} />
      </Card>
      {panel === "Learning" && (
        <LearningPanel {...{ source, evolved, company }} generation={replay.game} onPick={tour.visit} />
      )}
      {panel === "Close up" && world.Panel && (
        <world.Panel
          {...{ scene, subject, step, names, colourOf }}
          steps={replay.steps}
          frame={replay.frame}
          onLens={setLens}
          seek={head.seek}
        />
      )}
      {panel === "Champion" && <ChampionPanel source={source} evolved={evolved} onPick={tour.visit} />}
    </>
  );
  return (
    <Viewer status={<strong class="generation">Generation {figure(replay.game)}</strong>} tools={tools} panel={beside}>
      <Stage
        scene={emphasised(scene, { subject, lens, colourOf, isRushing: isRushing(head) })}
        step={step}
        margin={10}
        onClick={scene.pick && click}
      />
      <Timeline head={head}>
        <output>
          {figure(step)} of {figure(replay.steps)}
        </output>
      </Timeline>
    </Viewer>
  );
}
