import { go, joined, link, type Part, type Query } from "../route";
import type { Job, JobRequest, Refusal, Status } from "./types";

const token = new URLSearchParams(location.search).get("token");

export class Refused extends Error {
  readonly untrusted: string[];

  constructor(refusal: Refusal) {
    super(refusal.error);
    this.untrusted = refusal.untrusted;
  }
}

function address(path: Part[], query?: Query): string {
  return `/api/${joined(path, { ...query, token })}`;
}

async function answer(url: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(url, options).catch(() => {
    throw new Error("Ludarium does not answer. If it has been started again, open the new address that it printed.");
  });
  if (response.ok) return response;
  const isRefusal = response.headers.get("content-type") === "application/json";
  throw isRefusal ? new Refused(await response.json()) : new Error(await response.text());
}

async function call<T>(url: string, options?: RequestInit): Promise<T> {
  return (await answer(url, options)).json();
}

export function get<T>(path: Part[], query?: Query): Promise<T> {
  return call(address(path, query));
}

export async function getBytes(path: Part[], query?: Query): Promise<Uint8Array> {
  return new Uint8Array(await (await answer(address(path, query))).arrayBuffer());
}

export async function getBlob(path: Part[], query?: Query): Promise<Blob> {
  return (await answer(address(path, query))).blob();
}

/** Records that each follow their length. Of those that arrive together only the last is given. A failure just ends it. */
export async function* streamBytes(path: Part[], query: Query, signal: AbortSignal): AsyncGenerator<Uint8Array> {
  const reader = (await answer(address(path, query), { signal }).catch(() => undefined))?.body?.getReader();
  let [record, filled, isLength] = [new Uint8Array(4), 0, true];
  for (;;) {
    let [chunk, last]: (Uint8Array | undefined)[] = [(await reader?.read().catch(() => undefined))?.value];
    if (!chunk) return;
    while (chunk.length > 0) {
      const part = chunk.subarray(0, record.length - filled);
      record.set(part, filled);
      [chunk, filled] = [chunk.subarray(part.length), filled + part.length];
      if (filled < record.length) break;
      if (!isLength) last = record;
      [record, filled, isLength] = [
        new Uint8Array(isLength ? new DataView(record.buffer).getUint32(0, true) : 4),
        0,
        !isLength,
      ];
    }
    if (last) yield last;
  }
}

export function send<T, Body = null>(path: Part[], body: Body, method = "POST"): Promise<T> {
  return call(address(path), { method, headers: { "content-type": "application/json" }, body: JSON.stringify(body) });
}

export function upload(path: Part[], file: File): Promise<string> {
  return call(address(["entries", ...path]), { method: "PUT", body: file });
}

type JobParts = Pick<JobRequest, "world" | "job"> & Partial<JobRequest>;

/** Gives the name of the run file. */
function startJob(parts: JobParts): Promise<string> {
  return send<string, JobRequest>(["runs"], { players: [], seed: null, preset: null, settings: {}, ...parts });
}

export async function openJob(parts: JobParts): Promise<void> {
  go(link(["runs", await startJob(parts)]));
}

/** `sources` are players as on the command line. Gives the name of the run file. */
export function startContest(world: string, job: Job, sources: string[], parts: Partial<JobRequest>): Promise<string> {
  return startJob({ world, job, players: sources.map((source) => ({ name: null, source })), ...parts });
}

/** Plays one game, and opens its replay. */
export async function watchJob(world: string, sources: string[], parts: Partial<JobRequest>): Promise<void> {
  const file = await startContest(world, { kind: "play", games: 1 }, sources, parts);
  while ((await get<Status>(["runs", file])).live) await new Promise((resolve) => setTimeout(resolve, 30));
  go(link(["runs", file, "games", 1]));
}
