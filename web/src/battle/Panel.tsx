// What stands beside a battle in the viewer.

import { useMemo } from "preact/hooks";
import type { BattleFrame } from "../api/types";
import { count } from "../format";
import { Card, Empty, Seat } from "../parts";
import { ScoreChart } from "../viewer/ScoreChart";
import type { PanelProps } from "../worlds/world";
import { soldiersAt } from "./chronicle";
import { Moment } from "./Moment";
import { Report } from "./Report";
import { Story } from "./Story";
import { KINDS, plural, Sign } from "./signs";

const MESSAGES_SHOWN = 5;

export function Panel(props: PanelProps) {
  const [{ subject, step, names, onLens, seek }, frame] = [props, props.frame as BattleFrame];
  return (
    <>
      {subject ? (
        <Story frame={frame} id={subject.id} round={step} names={names} seek={seek} />
      ) : (
        <Empty>Click a unit to see its story, and why it does what it does.</Empty>
      )}
      <Forces frame={frame} round={step} names={names} />
      <Card title="Strength" hint="Units by their health, with reserve and base.">
        <ScoreChart {...props} title="Strength" unit="rounds" />
      </Card>
      <Radio frame={frame} round={step} seek={seek} />
      {frame.reports && <Report frame={frame} reports={frame.reports} names={names} onLens={onLens} seek={seek} />}
    </>
  );
}

function Forces({ frame, round, names }: { frame: BattleFrame; round: number; names: string[] }) {
  const { sides = [] } = frame.rounds[round] ?? {};
  const everyone = soldiersAt(frame, round);
  const living = everyone.filter(({ health }) => health > 0);
  return (
    <Card>
      <table class="forces">
        <thead>
          <tr>
            <td />
            {KINDS.slice(0, -1).map((kind) => (
              <th key={kind}>
                <Sign kind={kind} />
                {plural(kind)}
              </th>
            ))}
            <th>
              <Sign kind="fallen" />
              fallen
            </th>
            <th>reserve</th>
          </tr>
        </thead>
        <tbody>
          {sides.map(({ reserve, training }, side) => (
            <tr key={side}>
              <td>
                <Seat seat={side} />
              </td>
              {KINDS.slice(0, -1).map((kind) => (
                <td key={kind}>
                  {living.filter((unit) => unit.side === side && unit.kind === kind).length}
                  {training === kind && <sup title="One more is in training">+1</sup>}
                </td>
              ))}
              <td>{everyone.filter((unit) => unit.side === side && unit.health === 0).length}</td>
              <td>{reserve}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {sides.map(
        ({ jammed_for }, side) =>
          jammed_for > 0 && (
            <p key={side} class="notice bad">
              The base of {names[side]} has been jammed for {count(jammed_for, "round")}. At six it is cut off.
            </p>
          ),
      )}
    </Card>
  );
}

/** The latest message of each name. */
function Radio({ frame, round, seek }: { frame: BattleFrame; round: number; seek: (round: number) => void }) {
  const all = useMemo(
    () =>
      frame.rounds.flatMap(({ sides }, at) =>
        sides.flatMap(({ messages }, side) => messages.map(([name, place]) => ({ at, side, name, place }))),
      ),
    [frame],
  );
  if (all.length === 0) return null;
  const latest = new Map(all.filter(({ at }) => at <= round).map((it) => [`${it.side} ${it.name}`, it]));
  const shown = [...latest.values()].sort((a, b) => b.at - a.at).slice(0, MESSAGES_SHOWN);
  return (
    <Card title="Radio">
      {shown.length === 0 && <p class="muted">Silence so far.</p>}
      <ul class="events">
        {shown.map(({ at, side, name, place }) => (
          <li key={`${side} ${name}`}>
            <Moment round={at} seek={seek} />
            <Seat seat={side} />
            <code>{name}</code>
            {place && <span class="muted">at {place.join(", ")}</span>}
          </li>
        ))}
      </ul>
    </Card>
  );
}
