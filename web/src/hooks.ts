import { useEffect, useRef, useState } from "preact/hooks";

export interface Loaded<T> {
  value?: T;
  error?: string;
  reload: () => void;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A ref to the newest `value`, for callbacks that outlive a render. */
export function useLatest<T>(value: T): { current: T } {
  const latest = useRef(value);
  latest.current = value;
  return latest;
}

/**
 * Loads when `key` changes, and again after the pause that `pauseAfter` gives, if any.
 * With `pauseAfter` a failure is tried again.
 * A slow answer lengthens the pause, so that watching never takes much from a job.
 */
export function useLoaded<T>(load: () => Promise<T>, key: string, pauseAfter?: (value: T) => number): Loaded<T> {
  const [state, setState] = useState<{ value?: T; error?: string }>({});
  const [attempt, setAttempt] = useState(0);
  const latest = useLatest({ load, pauseAfter });
  useEffect(() => {
    let timer = 0;
    let wanted = true;
    const run = async (): Promise<void> => {
      const started = performance.now();
      let pause = latest.current.pauseAfter ? 3000 : 0;
      try {
        const value = await latest.current.load();
        if (wanted) setState({ value });
        pause = latest.current.pauseAfter?.(value) ?? 0;
      } catch (error) {
        if (wanted) setState((before) => ({ ...before, error: messageOf(error) }));
      }
      if (wanted && pause > 0) timer = setTimeout(run, Math.max(pause, 10 * (performance.now() - started)));
    };
    run();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [key, attempt, latest]);
  return { ...state, reload: () => setAttempt((count) => count + 1) };
}

export interface Task {
  busy: boolean;
  error?: string;
  /** Does nothing while other work of this task is under way. */
  run: (work: () => Promise<unknown>) => Promise<void>;
}

export function useTask(): Task {
  const [state, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });
  const running = useRef(false);
  const run = async (work: () => Promise<unknown>): Promise<void> => {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    const error = await work().then(() => undefined, messageOf);
    running.current = false;
    setState({ busy: false, error });
  };
  return { ...state, run };
}

/** Changes some fields, perhaps going by what they all are by then. */
export type Change<T> = (part: Partial<T> | ((before: T) => Partial<T>)) => void;

/** State that survives a reload of the page. */
export function useDraft<T>(key: string, initial: T): [T, Change<T>] {
  const [draft, setDraft] = useState<T>(() => ({ ...initial, ...JSON.parse(sessionStorage.getItem(key) ?? "{}") }));
  useEffect(() => sessionStorage.setItem(key, JSON.stringify(draft)), [key, draft]);
  return [
    draft,
    (part) => setDraft((before) => ({ ...before, ...(typeof part === "function" ? part(before) : part) })),
  ];
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = title ? `${title} · Ludarium` : "Ludarium";
  }, [title]);
}
