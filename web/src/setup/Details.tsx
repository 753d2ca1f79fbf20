import type { PlayerCard } from "../api/types";
import { sentence } from "../format";
import { Prose } from "../parts";

/** Where a player came from, how it is launched, and what is wrong with it. */
export function Details({ card }: { card: PlayerCard }) {
  const isBuiltIn = card.source !== "" && card.command === null && card.problem === null;
  const origin = [isBuiltIn ? "Built in" : card.source, ...card.authors].filter(Boolean).join(" · ");
  const [problem, ...output] = card.problem?.split("\n") ?? [];
  return (
    <div class="details">
      {origin && <p class="muted small">{origin}</p>}
      {card.command && !card.note && <code class="muted">{card.command}</code>}
      {card.note && (
        <p class="notice warn">
          <Prose text={sentence(card.note)} />.
        </p>
      )}
      {problem && (
        <div class="notice bad">
          It cannot play: <Prose text={problem} />
          {output.length > 0 && <pre>{output.join("\n")}</pre>}
        </div>
      )}
    </div>
  );
}
