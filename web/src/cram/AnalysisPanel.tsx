// Who is winning and why, a hint, and where the game was thrown away.

import { useEffect, useMemo, useState } from "preact/hooks";
import type { Analysis, CramFindings, CramFrame, Slip } from "../api/types";
import { figure } from "../format";
import { useDraft, useLoaded } from "../hooks";
import { useKeys } from "../keys";
import { Card, Seat, Waiting } from "../parts";
import { seatColour } from "../theme";
import type { AnalysisProps } from "../worlds/world";
import { dominoOf, moveAt, spelled } from "./drawing";
import { colourOf, overlayOf } from "./overlay";
import { type Region, regionsAt } from "./regions";

/** With more regions than this, equal values are cancelled before they are shown. */
const LISTED = 10;
/** The strip of who was winning has at most this many bands. */
const BANDS = 300;

export function AnalysisPanel(props: AnalysisProps) {
  const { load, step, seek, onOverlay, isOver } = props;
  const frame = props.frame as CramFrame;
  // A person who is playing sees nothing unasked.
  const [{ isOn }, change] = useDraft(seek ? "replay analysis" : "game analysis", { isOn: seek !== undefined });
  const [hinted, setHinted] = useState<string | undefined>(undefined);
  const here = useMemo(() => (seek ? "" : frame.moves.join()), [frame, seek]);
  const [isHinted, isWanted] = [hinted === here, isOn || hinted === here || isOver];
  const loaded = useLoaded(
    async () => ({ frame, analysis: isWanted ? await load() : undefined }),
    `${here} ${isWanted}`,
  );
  const analysis = loaded.value?.frame === frame ? loaded.value.analysis : undefined;
  const findings = analysis?.findings as CramFindings | undefined;

  useEffect(() => {
    const slips = isOn && analysis ? analysis.slips.map((slip) => slip.step) : [];
    onOverlay(findings && overlayOf(frame, findings, { values: isOn, hint: isHinted, slips }));
  }, [frame, analysis, findings, isOn, isHinted, onOverlay]);
  const toggle = (): void => change({ isOn: !isOn });
  const toggleHint = (): void => setHinted(isHinted ? undefined : here);
  useKeys({ "Values, and who is winning": { a: toggle }, Hint: { h: toggleHint } });

  if (analysis === null) return null;
  return (
    <Card>
      <div class="row spread">
        <h2>Analysis</h2>
        <fieldset class="segments" aria-label="Analysis">
          <button type="button" title="Show values and who is winning (A)" aria-pressed={isOn} onClick={toggle}>
            Values
          </button>
          <button type="button" title="Show a winning move (H)" aria-pressed={isHinted} onClick={toggleHint}>
            Hint
          </button>
        </fieldset>
      </div>
      {isWanted && !analysis && <Waiting error={loaded.error} />}
      {analysis && findings && (
        <div class="analysis">
          {isOn && <Course totals={findings.totals} step={step} seek={seek} />}
          {isOn && <Standing {...props} frame={frame} findings={findings} />}
          {isHinted && <Hint frame={frame} findings={findings} step={step} />}
          {(isOn || isOver) && <Mistakes {...props} frame={frame} findings={findings} analysis={analysis} />}
        </div>
      )}
    </Card>
  );
}

interface Found extends AnalysisProps {
  frame: CramFrame;
  findings: CramFindings;
}

/** The seat that wins from `step` with perfect play. */
function winnerAt(totals: CramFindings["totals"], step: number): number | undefined {
  const total = totals[step] ?? undefined;
  return total === undefined ? undefined : (step + Number(total === 0)) % 2;
}

function Course({ totals, step, seek }: Pick<Found, "step" | "seek"> & Pick<CramFindings, "totals">) {
  const background = useMemo(() => {
    const bands = Math.min(BANDS, totals.length);
    const stops = Array.from({ length: bands }, (_, band) => {
      const winner = winnerAt(totals, Math.ceil(((band + 1) * totals.length) / bands) - 1);
      return `${winner === undefined ? "var(--line)" : seatColour(winner)} 0 ${(100 * (band + 1)) / bands}%`;
    });
    return `linear-gradient(to right, ${stops.join()})`;
  }, [totals]);
  return (
    <button
      type="button"
      class="course"
      title="Who was winning after each move. Grey is unknown"
      disabled={!seek}
      tabIndex={-1}
      style={{ background, "--at": `${(100 * (step + 0.5)) / totals.length}%` }}
      onClick={({ offsetX, currentTarget }) =>
        seek?.(Math.floor((offsetX / currentTarget.offsetWidth) * totals.length))
      }
    />
  );
}

function Standing({ frame, findings, step, names }: Found) {
  const regions = regionsAt(frame, findings, step);
  const [winner, total] = [winnerAt(findings.totals, step), findings.totals[step]];
  if (winner === undefined) {
    const cells = regions.find((region) => region.value === undefined)?.cells.length ?? 0;
    return <p class="muted">Who is winning is not known yet: a region of {figure(cells)} cells is too hard.</p>;
  }
  const name = names[winner];
  const verb = regions.length === 0 ? "made the last move" : `${name === "You" ? "are" : "is"} winning`;
  return (
    <>
      <p>
        <Seat seat={winner} />
        <strong>{name}</strong> {verb}.
      </p>
      {regions.length > 0 && (
        <p class="sum" title="The player to move wins exactly when the XOR of the regions' Grundy values is not 0">
          {valuesOf(regions).flatMap((value, at) => [
            at > 0 && "⊕",
            <span key={at} class="pill" style={{ "--tone": colourOf(value) }}>
              {value}
            </span>,
          ])}
          <span>{regions.length > 1 ? `= ${total}` : "is the value of the only region"}</span>
          {regions.length > LISTED && <span class="muted">in {figure(regions.length)} regions; pairs cancel</span>}
        </p>
      )}
    </>
  );
}

function valuesOf(regions: Region[]): number[] {
  const values = regions.map((region) => region.value ?? 0);
  if (values.length <= LISTED) return values;
  const odd = new Set<number>();
  for (const value of values) if (value > 0 && !odd.delete(value)) odd.add(value);
  return odd.size > 0 ? [...odd].sort((a, b) => b - a) : [0];
}

function Hint({ frame, findings, step }: Pick<Found, "frame" | "findings" | "step">) {
  const hint = dominoOf(findings.hints[step]);
  if (!hint) return <p>{findings.totals[step] === 0 ? "No move wins from here." : "No winning move is known yet."}</p>;
  return (
    <p>
      <Seat seat={step % 2} />
      <code>{spelled(frame, hint)}</code> wins.
    </p>
  );
}

/** The last slip decided the game, as far as it has gone. */
function Mistakes({ frame, findings, analysis: { slips }, step, names, seek, isOver }: Found & { analysis: Analysis }) {
  const [last, present] = [slips.at(-1), slips.find((slip) => slip.step === step)];
  const sentence = (slip: Slip, what: string) => {
    const [played, better] = [moveAt(frame, slip.step), dominoOf(findings.hints[slip.step - 1])];
    return (
      <>
        {names[slip.seat]} {what} with move {figure(slip.step)}: <code>{played && spelled(frame, played)}</code> instead
        of <code>{better && spelled(frame, better)}</code>.
      </>
    );
  };
  if (!last) return isOver ? <p class="muted">No move is known to have let a win slip.</p> : null;
  return (
    <>
      {present && present !== last && <p class="notice warn">{sentence(present, "let a win slip")}</p>}
      <p class="notice bad">
        {sentence(last, isOver ? "threw the game away" : "let a win slip")}{" "}
        {seek && (
          <button type="button" class="small" onClick={() => seek(last.step)}>
            Show it
          </button>
        )}
      </p>
    </>
  );
}
