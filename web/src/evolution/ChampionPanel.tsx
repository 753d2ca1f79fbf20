import { handout, type RunSource } from "../api/source";
import type { Evolved } from "../api/types";
import { Action } from "../controls";
import { figure, rounded } from "../format";
import { useTask } from "../hooks";
import { Card, Failure } from "../parts";
import { link } from "../route";
import { Download } from "../run/Exports";
import { moduleOf } from "../worlds";
import { challenge } from "./lessons";

interface ChampionProps {
  source: RunSource;
  evolved: Evolved;
  onPick: (generation: number) => void;
}

export function ChampionPanel({
  source,
  evolved: { champion, findings, strategy_file, world, run },
  onPick,
}: ChampionProps) {
  const task = useTask();
  if (!champion) return null;
  return (
    <Card>
      <p>
        The leader of generation {figure(champion.generation)} did best in the exam, whose rounds nobody trains on. Its
        fitness is {rounded(champion.fitness)}.
      </p>
      <div class="row">
        {!handout && moduleOf(world).instructions && (
          <Action task={task} work={() => challenge(source.file)} look="primary">
            Play against it
          </Action>
        )}
        <button type="button" onClick={() => onPick(champion.generation)}>
          Watch it
        </button>
        {!handout && <Download file={source.file} name={`champion.${strategy_file}`} label="Save it" />}
        {!handout && (
          <a class="button" href={link(["new", world], { add: run })}>
            Enter it in a tournament
          </a>
        )}
      </div>
      <Failure error={task.error} />
      <h3>{findings.length > 0 ? "In rounds that it has never met" : "It is tested once the run has finished"}</h3>
      <table>
        <tbody>
          {findings.map(({ key, about, value, is_share }) => (
            <tr key={key}>
              <td class="figure strong">{is_share ? `${(100 * value).toFixed(1)}%` : rounded(value)}</td>
              <td>{about}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}
