import { useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { cache, queryOf } from "../api/hooks";
import { COLUMNS, HOP, TRACE } from "./documents";
import { buildGraph, CLOSED, type Opening } from "./graph";

/** How many neighbours or columns one click adds. */
export const STEP = 8;

/** Beyond this a drawing helps nobody, and the impact list takes over. */
export const MOST_DRAWN = 200;

const MOST_TRACED = 100;

/** The graph around a dataset, as far as it has been opened. Each hop is read once and then comes from the cache. */
export function useGraph(root: string, column: string) {
  const [openings, setOpenings] = useState(() => new Map([[root, { up: STEP, down: STEP, columns: STEP }]]));
  const wanted = [...openings];
  const query = useQuery({
    queryKey: ["lineage", wanted, column],
    queryFn: async () => {
      const [hops, lists, trace] = await Promise.all([
        Promise.all(
          wanted
            .filter(([fqn, { up, down }]) => fqn === root || up + down > 0)
            .map(([fqn, { up, down }]) => cache.query({ ...queryOf(HOP, { fqn, up, down }), staleTime: 30_000 })),
        ),
        Promise.all(
          wanted
            .filter(([, { columns }]) => columns > 0)
            .map(([fqn, { columns }]) =>
              cache.query({ ...queryOf(COLUMNS, { fqn, first: columns }), staleTime: 30_000 }),
            ),
        ),
        column ? cache.query(queryOf(TRACE, { fqn: column, first: MOST_TRACED })) : undefined,
      ]);
      return { hops, lists, trace };
    },
    placeholderData: (previous) => previous,
  });
  const { data } = query;
  const graph = useMemo(() => data && buildGraph(root, data.hops, data.lists, data.trace), [root, data]);
  const untraced = [data?.trace?.up, data?.trace?.down].reduce(
    (sum, side) => sum + (side ? side.totalCount - side.nodes.length : 0),
    0,
  );
  const openingOf = (fqn: string): Opening => openings.get(fqn) ?? CLOSED;
  return {
    query: { data: graph, error: query.error, refetch: query.refetch },
    untraced,
    openingOf,
    open: (fqn: string, change: Partial<Opening>) =>
      setOpenings(new Map(openings).set(fqn, { ...openingOf(fqn), ...change })),
  };
}
