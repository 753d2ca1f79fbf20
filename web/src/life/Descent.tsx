import { getBlob } from "../api/client";
import { Menu } from "../controls";
import { useLoaded } from "../hooks";
import { Waiting } from "../parts";
import { Download } from "../run/Exports";

interface DescentProps {
  file: string;
  /** Its number, or a diet for the greatest clade that lives on it. */
  clade: number | string;
}

/** A clade's ancestors, and the working genes that changed in each. */
export function DescentMenu({ label, ...descent }: DescentProps & { label: string }) {
  return <Menu label={label}>{() => <Descent key={descent.clade} {...descent} />}</Menu>;
}

function Descent({ file, clade }: DescentProps) {
  const text = useLoaded(async () => (await getBlob(["runs", file, "export", "descent.txt"], { clade })).text(), "");
  if (text.value === undefined) return <Waiting error={text.error} />;
  const saving = { file, query: { clade }, tag: String(clade) };
  return (
    <div class="stack">
      <div class="row">
        <Download {...saving} name="descent.txt" label="Save this" />
        <Download {...saving} name="genome.genome" label="Save its genome" />
      </div>
      <pre class="descent-text">{text.value}</pre>
    </div>
  );
}
