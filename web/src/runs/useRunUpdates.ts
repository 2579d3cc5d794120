import type { Line, RunUpdates } from "#operations";
import { createClient } from "graphql-sse";
import { useEffect, useState } from "react";
import { gql } from "../api/client";
import { cache } from "../api/hooks";

export const LINE = gql(`fragment Line on LogLine { number time level message }`);
const UPDATES = gql(`subscription RunUpdates($id: ID!) { runUpdates(id: $id) { status stage log { ...Line } } }`, LINE);

const MOST_LIVE_LINES = 2_000;
const client = createClient({ url: "/graphql" });

/** The end of an active run's log, as it is written. The page is read again whenever the run reaches another stage. */
export function useRunUpdates(id: string) {
  const [lines, setLines] = useState<Line[]>([]);
  const [broken, setBroken] = useState(false);
  useEffect(() => {
    let reached = "";
    return client.subscribe<RunUpdates>(
      { query: UPDATES.definitions.join("\n"), variables: { id } },
      {
        next({ data }) {
          if (!data) return;
          const { status, stage, log } = data.runUpdates;
          // A stream that was cut starts again from the first line.
          setLines((shown) =>
            [...shown, ...log.filter(({ number }) => number > (shown.at(-1)?.number ?? 0))].slice(-MOST_LIVE_LINES),
          );
          if (reached !== `${status} ${stage ?? ""}`) {
            reached = `${status} ${stage ?? ""}`;
            void cache.invalidateQueries();
          }
        },
        error: () => setBroken(true),
        complete: () => undefined,
      },
    );
  }, [id]);
  return { lines, broken };
}
