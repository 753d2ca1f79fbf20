// How much better one side was, and where.

import { useMemo } from "preact/hooks";
import type { BattleFrame, BattleReport, UnitKind } from "../api/types";
import { figure, sentence } from "../format";
import { Card, Seat } from "../parts";
import { Ground } from "./ground";
import { Moment } from "./Moment";
import { DAMAGE } from "./scene";
import { KINDS, plural, Sign } from "./signs";

/** A fight is over after this many rounds without a blow near it. */
const LULL = 8;
const NEAR = 12;
const FIGHTS_SHOWN = 3;
const REGIONS = ["north-west", "north", "north-east", "west", "centre", "east", "south-west", "south", "south-east"];

interface ReportProps {
  frame: BattleFrame;
  reports: [BattleReport, BattleReport];
  names: string[];
  onLens: (lens: string) => void;
  seek: (round: number) => void;
}

const sum = (numbers: object = []): number => Object.values(numbers).reduce((total, it) => total + it, 0);

export function Report({ frame, reports, names, onLens, seek }: ReportProps) {
  const fights = useMemo(() => fightsOf(frame), [frame]);
  const dealt = reports.map(({ damage }) => sum(Object.values(damage).map(sum)));
  const better = Number((dealt[1] ?? 0) > (dealt[0] ?? 0));
  const [more = 0, less = 0] = [dealt[better], dealt[1 - better]];
  const blows = KINDS.flatMap((by) => KINDS.map((to) => ({ by, to, damage: reports[better]?.damage[by]?.[to] ?? 0 })));
  const [best] = blows.sort((a, b) => b.damage - a.damage);
  const kind = (type: UnitKind = "base"): string => (type === "base" ? type : plural(type));
  const showDamage = (): void => {
    onLens(DAMAGE);
    seek(frame.rounds.length - 1);
  };
  return (
    <Card title="Report">
      <p>
        {more > 0 && <Seat seat={better} />}
        {more === 0
          ? "No blow was struck."
          : `${names[better]} dealt ${less > 0 ? `${(more / less).toFixed(1)} times the` : "all the"} damage, and lost ${sum(reports[better]?.lost)} against ${sum(reports[1 - better]?.lost)}. Most of all, its ${kind(best?.by)} hurt the enemy's ${kind(best?.to)}.`}
      </p>
      <ul class="events">
        {fights.map(({ first, region, dealt: [a = 0, b = 0] }) => (
          <li key={`${first} ${region}`}>
            <Moment round={first - 1} seek={seek} />
            <Seat seat={Number(b > a)} />
            {figure(Math.max(a, b))} to {figure(Math.min(a, b))} in the {region}
          </li>
        ))}
      </ul>
      <button type="button" onClick={showDamage} hidden={more === 0}>
        Show where on the map
      </button>
      <table class="forces">
        <thead>
          <tr>
            <td />
            {["Lost", "Dealt"].flatMap((title) =>
              [0, 1].map((side) => (
                <th key={`${title} ${side}`}>
                  <Seat seat={side} />
                  {title}
                </th>
              )),
            )}
          </tr>
        </thead>
        <tbody>
          {KINDS.map((type) => (
            <tr key={type} hidden={reports.every(({ fielded }) => fielded[type] === 0)}>
              <th scope="row">
                <Sign kind={type} /> {sentence(kind(type))}
              </th>
              {reports.map(({ lost, fielded }, side) => (
                <td key={side}>
                  {lost[type]} of {fielded[type]}
                </td>
              ))}
              {reports.map(({ damage }, side) => (
                <td key={side}>{figure(sum(damage[type]))}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="muted">
        In {reports[0].days.toFixed(1)} days they explored{" "}
        {reports.map(({ explored }) => `${Math.round(100 * explored)}%`).join(" and ")} of the ground.
      </p>
    </Card>
  );
}

/** The greatest fights, in order of time. */
function fightsOf(frame: BattleFrame): { first: number; region?: string; dealt: number[] }[] {
  const { width, height } = new Ground(frame.map);
  const fights: { first: number; last: number; x: number; y: number; blows: number; dealt: number[] }[] = [];
  frame.rounds.forEach(({ attacks }, round) => {
    const alight = fights.filter(({ last }) => round - last <= LULL);
    for (const [attacker, x, y, damage] of attacks) {
      let fight = alight.find((it) => Math.hypot(it.x - x, it.y - y) < NEAR);
      if (!fight) {
        fight = { first: round, last: round, x, y, blows: 0, dealt: [0, 0] };
        for (const list of [fights, alight]) list.push(fight);
      }
      const [side, blows] = [frame.units[attacker]?.side ?? 0, fight.blows + 1];
      Object.assign(fight, {
        last: round,
        blows,
        x: fight.x + (x - fight.x) / blows,
        y: fight.y + (y - fight.y) / blows,
      });
      fight.dealt[side] = (fight.dealt[side] ?? 0) + damage;
    }
  });
  const greatest = fights.sort((a, b) => sum(b.dealt) - sum(a.dealt)).slice(0, FIGHTS_SHOWN);
  const regionOf = ({ x, y }: { x: number; y: number }) =>
    REGIONS[3 * Math.floor((3 * y) / height) + Math.floor((3 * x) / width)];
  return greatest.sort((a, b) => a.first - b.first).map((fight) => ({ ...fight, region: regionOf(fight) }));
}
