import type { Gene, Inspection } from "../api/types";
import { count, figure } from "../format";
import { Card, Empty, Pairs, Swatch } from "../parts";
import { cladeColour } from "../worlds/life";
import { DescentMenu } from "./Descent";
import { SaveText } from "./GenomeEditor";
import { describeClade } from "./LineagePanel";

const ARROWS = "↖↑↗→↘↓↙←";

interface BotProps {
  file: string;
  inspection: Inspection | null;
  onPick: (clade: number) => void;
  onSeek: (turn: number) => void;
  onEdit: (text: string) => void;
}

export function BotPanel({ file, inspection, onPick, onSeek, onEdit }: BotProps) {
  if (!inspection) return <Empty>Click a bot to read its genome and see whom it descends from.</Empty>;
  const { place, bot, content, light, descent, text } = inspection;
  const where = `Column ${place.x}, row ${place.y}, light ${light}`;
  if (!bot) return <Empty>{`${where}: ${content}.`}</Empty>;
  const figures = {
    Energy: bot.energy,
    Minerals: bot.minerals,
    "Lives on": inspection.diet,
    Age: figure(inspection.age),
    Bonds: inspection.bonds,
    Faces: ARROWS[bot.direction],
  };
  return (
    <Card>
      <p class="muted small">{where}</p>
      <Pairs look="vitals" pairs={figures} />
      <details>
        <summary>
          Clade {descent[0]?.id}, after {count(descent.length - 1, "ancestor")}
        </summary>
        <ul class="descent">
          {descent.map((clade) => (
            <li key={clade.id}>
              <button
                type="button"
                class="quiet"
                onClick={() => {
                  onPick(clade.id);
                  if (clade.end !== null) onSeek((clade.origin + clade.end) / 2);
                }}
              >
                <Swatch colour={cladeColour(clade)} />
                {describeClade(clade)}
              </button>
            </li>
          ))}
        </ul>
      </details>
      <div class="row">
        <SaveText text={text} />
        <button type="button" onClick={() => onEdit(text)}>
          Edit a copy
        </button>
        {descent[0] && <DescentMenu label="How did its clade arise?" file={file} clade={descent[0].id} />}
      </div>
      <Program genes={inspection.program} counter={bot.counter} />
    </Card>
  );
}

function Program({ genes, counter }: { genes: Gene[]; counter: number }) {
  return (
    <table class="program">
      <caption class="muted small">▶ runs next. Faint genes cannot be reached.</caption>
      <tbody>
        {genes.map(({ value, name, meaning, reach }, position) => (
          <tr key={position} class={reach} aria-current={position === counter}>
            <th scope="row">{position === counter ? `▶ ${position}` : position}</th>
            <td class="tight">{name}</td>
            <td class="muted">{reach === "command" ? meaning : reach === "parameter" ? `parameter ${value}` : ""}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
