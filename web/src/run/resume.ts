import { Refused, send } from "../api/client";
import type { Changes } from "../api/types";

/** Resumes a run. Programs that this user has never run are shown first, and need a yes. */
export async function resume(file: string, changes: Partial<Changes> = {}): Promise<void> {
  try {
    const notes = await send<string[], Partial<Changes>>(["runs", file, "resume"], changes);
    if (notes.length > 0) alert(notes.join("\n"));
  } catch (error) {
    if (!(error instanceof Refused) || error.untrusted.length === 0) throw error;
    const question = `This run names programs that you have not run here before:\n\n${error.untrusted.join("\n")}\n\nLaunch them?`;
    if (confirm(question)) await resume(file, { ...changes, trusted: true });
  }
}
