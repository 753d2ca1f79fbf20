import type { PlayerCard } from "../api/types";
import { sentence } from "../format";
import { Prose } from "../parts";

/** Where a player came from, how it is launched, and what is wrong with it. */
export function Details({ card }: { card: PlayerCard }) {
  const isBuiltIn = /^[\w-]+$/.test(card.source) && card.command === null && card.problem === null;
  const builtIn = card.name === card.source ? "Built in" : `The built-in ${card.source}`;
  const origin = [isBuiltIn ? builtIn : card.source, ...card.authors].filter(Boolean).join(" · ");
  const [problem, ...output] = card.problem?.split("\n") ?? [];
  return (
    <div class="details">
      <p class="muted small">
        {origin} {card.command && !card.note && <code>{card.command}</code>}
      </p>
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

export function Chosen({ cards, onChange }: { cards: PlayerCard[]; onChange: (cards: PlayerCard[]) => void }) {
  return (
    <ul class="entries">
      {cards.map((card, place) => (
        <li key={place}>
          <div class="row spread">
            <strong>{card.name}</strong>
            <Remove name={card.name} onClick={() => onChange(cards.toSpliced(place, 1))} />
          </div>
          <Details card={card} />
        </li>
      ))}
    </ul>
  );
}

export function Remove({ name, onClick }: { name: string; onClick: () => void }) {
  return (
    <button type="button" class="quiet" aria-label={`Remove ${name}`} onClick={onClick}>
      Remove
    </button>
  );
}
