import {
  keepPreviousData,
  MutationCache,
  QueryCache,
  QueryClient,
  useInfiniteQuery,
  useMutation,
  useQuery,
} from "@tanstack/react-query";
import { ApiError, type Document, request, type Types } from "./client";

export const SESSION_KEY = ["session"];

/** A refusal may mean that the session has ended, or that its role has changed. */
function checkSession(error: Error) {
  if (error instanceof ApiError && (error.code === "UNAUTHENTICATED" || error.code === "FORBIDDEN")) {
    void cache.invalidateQueries({ queryKey: SESSION_KEY }, { cancelRefetch: false });
  }
}

export const cache: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError: checkSession }),
  mutationCache: new MutationCache({ onError: checkSession }),
  // The server may be on this machine, so the browser's idea of being offline says nothing.
  defaultOptions: {
    queries: { retry: false, staleTime: 2_000, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
});

interface Options<Data> {
  enabled?: boolean;
  /** Shows the last answer while the one for new variables is on its way. */
  keepPrevious?: boolean;
  /** It reaches out to a source, so coming back to the window does not repeat it. */
  costly?: boolean;
  /** Asks again every second or so while this holds. */
  pollWhile?: (data: Data) => boolean;
}

const POLL_MILLIS = 1_500;

export function queryOf<T extends Types>(document: Document<T>, variables: T["variables"]) {
  return {
    queryKey: [document.definitions[0], variables],
    queryFn: ({ signal }: { signal: AbortSignal }): Promise<T["data"]> => request(document, variables, signal),
  };
}

export function useData<T extends Types>(
  document: Document<T>,
  variables: NoInfer<T["variables"]>,
  { enabled, keepPrevious, pollWhile, costly }: Options<T["data"]> = {},
) {
  return useQuery<T["data"]>({
    ...queryOf(document, variables),
    enabled,
    refetchOnWindowFocus: !costly,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    refetchInterval: ({ state }) => (state.data && pollWhile?.(state.data) ? POLL_MILLIS : false),
  });
}

interface Connection<Node> {
  nodes: Node[];
  totalCount: number;
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

/** Reads a connection page by page. The document takes `$after`; `first` is the first page's whole answer. */
export function usePages<T extends Types, Node>(
  document: Document<T>,
  variables: NoInfer<T["variables"]>,
  pick: (data: T["data"]) => Connection<Node> | null | undefined,
  { enabled, keepPrevious, pollWhile }: Options<Node> = {},
) {
  const nodesOf = (pages: T["data"][] = []) => pages.flatMap((page) => pick(page)?.nodes ?? []);
  const query = useInfiniteQuery({
    queryKey: [document.definitions[0], variables, "pages"],
    queryFn: ({ pageParam, signal }): Promise<T["data"]> =>
      request(document, { ...variables, after: pageParam }, signal),
    initialPageParam: null as string | null,
    getNextPageParam: (page) => (pick(page)?.pageInfo.hasNextPage ? pick(page)?.pageInfo.endCursor : null),
    enabled,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    refetchInterval: ({ state }) => (pollWhile && nodesOf(state.data?.pages).some(pollWhile) ? POLL_MILLIS : false),
  });
  const first = query.data?.pages[0];
  return {
    data: first ? { first, nodes: nodesOf(query.data?.pages), totalCount: pick(first)?.totalCount ?? 0 } : undefined,
    error: query.error,
    refetch: query.refetch,
    hasMore: query.hasNextPage,
    loadingMore: query.isFetchingNextPage,
    loadMore: () => void query.fetchNextPage(),
  };
}

/** A mutation. It stays pending until all that is on screen has been read again, since one edit can reach far. */
export function useChange<T extends Types>(document: Document<T>) {
  return useMutation<T["data"], Error, T["variables"]>({
    mutationFn: (variables) => request(document, variables),
    onSettled: () => cache.invalidateQueries(),
  });
}
