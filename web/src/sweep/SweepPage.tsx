import { handout } from "../api/source";
import type { Findings, Mean } from "../api/types";
import { LineChart, type Series } from "../charts/LineChart";
import { sentence } from "../format";
import { Card, Empty } from "../parts";
import { link } from "../route";
import type { RunProps } from "../run/RunPage";
import { seatColour } from "../theme";

const LINKS_SHOWN = 10;

function Outcome({ of }: { of: Mean | null }) {
  if (!of) return <td />;
  const places = [100, 10].filter((below) => Math.max(Math.abs(of.mean), of.margin ?? 0) < below).length;
  const shown = (value: number): string => value.toLocaleString("en", { maximumFractionDigits: places });
  return (
    <td class="figure">
      {shown(of.mean)} {of.margin !== null && <span class="muted small">± {shown(of.margin)}</span>}
    </td>
  );
}

export function SweepPage({ source, findings }: RunProps & { findings: Findings }) {
  const series = findings.variants.map(
    ({ label, curve }, index): Series => ({
      label,
      colour: seatColour(index),
      points: curve.map(([x, { mean, margin }]) => [x, mean, margin ?? 0]),
    }),
  );
  const folder = source.file.replace(/(\.[^.]*)?$/, ".runs");
  if (findings.runs === 0)
    return (
      <Card>
        <Empty>No run has finished yet.</Empty>
      </Card>
    );
  return (
    <>
      <Card title="Outcomes" hint="Means over the seeds, with 95% intervals.">
        <div class="scroll">
          <table>
            <thead>
              <tr>
                <th>Variant</th>
                {findings.columns.map((column) => (
                  <th key={column} class="figure">
                    {sentence(column.replaceAll("_", " "))}
                  </th>
                ))}
                <th>Runs</th>
              </tr>
            </thead>
            <tbody>
              {findings.variants.map(({ label, outcomes, runs }) => (
                <tr key={label}>
                  <td class="strong tight">{label}</td>
                  {outcomes.map((outcome, column) => (
                    <Outcome key={column} of={outcome} />
                  ))}
                  <td class="links">
                    {handout
                      ? runs.length
                      : runs.slice(0, LINKS_SHOWN).map((run) => (
                          <a key={run} href={link(["runs", `${folder}/${run}.lud`])}>
                            {run}
                          </a>
                        ))}
                    {!handout && runs.length > LINKS_SHOWN && "…"}
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </Card>
      <Card title={findings.curve_title}>
        <LineChart title={findings.curve_title} series={series} unit={findings.curve_unit} />
      </Card>
    </>
  );
}
