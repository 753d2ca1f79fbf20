// Every view has an address of its own after the `#`, which also works in a page opened from a file.
import { useEffect, useState } from "preact/hooks";

export type Part = string | number;
export type Query = Record<string, Part | boolean | null | undefined>;

export interface Route {
  path: string[];
  query: URLSearchParams;
}

export function joined(path: Part[], query: Query = {}): string {
  const given = Object.entries(query).flatMap(([key, value]) => ((value ?? "") === "" ? [] : [[key, String(value)]]));
  return path.map(encodeURIComponent).join("/") + (given.length > 0 ? `?${new URLSearchParams(given)}` : "");
}

export function link(path: Part[], query?: Query): string {
  return `#/${joined(path, query)}`;
}

export function go(address: string): void {
  location.hash = address;
}

/** A whole number from an address. Nonsense counts as 0. */
export function numberIn(query: URLSearchParams, key: string): number | undefined {
  return query.has(key) ? Math.max(0, Math.floor(Number(query.get(key))) || 0) : undefined;
}

function current(): Route {
  const [path = "", query] = location.hash.slice(1).split("?");
  try {
    return { path: path.split("/").filter(Boolean).map(decodeURIComponent), query: new URLSearchParams(query) };
  } catch {
    return { path: [path], query: new URLSearchParams() };
  }
}

export function useRoute(): Route {
  const [route, setRoute] = useState(current);
  useEffect(() => {
    const follow = (): void => setRoute(current());
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  return route;
}
