/** The round of an event in a list, as a button that goes there. */
export function Moment({ round, seek }: { round: number; seek: (round: number) => void }) {
  return (
    <button type="button" class="link" title="Go to this round" onClick={() => seek(round)}>
      {round}
    </button>
  );
}
