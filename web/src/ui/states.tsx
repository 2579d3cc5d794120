import { Button, Group, Skeleton, Stack, Text } from "@mantine/core";
import { useIntersection } from "@mantine/hooks";
import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import { Link } from "wouter";
import { number } from "./format";
import { Page, Panel } from "./layout";
import type { Tone } from "./text";
import classes from "./ui.module.css";

const ICONS = { plain: Info, info: Info, good: CircleCheck, warn: TriangleAlert, bad: CircleAlert };

export function Notice({ tone, action, children }: { tone: Tone; action?: ReactNode; children: ReactNode }) {
  const Icon = ICONS[tone];
  return (
    <div className={classes.notice} data-tone={tone} role={tone === "bad" ? "alert" : "status"}>
      <Icon />
      <div>{children}</div>
      {action}
    </div>
  );
}

/** Shows nothing without an error. */
export function Failure({ error, retry }: { error: Error | null; retry?: () => unknown }) {
  const action = retry && (
    <Button size="compact-sm" variant="default" onClick={() => void retry()}>
      Try again
    </Button>
  );
  return (
    error && (
      <Notice tone="bad" action={action}>
        {error.message}
      </Notice>
    )
  );
}

export function Loading() {
  return (
    <Stack gap="sm" p="md" role="status" aria-label="Loading" aria-busy>
      {["40%", "85%", "65%"].map((width) => (
        <Skeleton key={width} height={12} width={width} />
      ))}
    </Stack>
  );
}

export function Empty({ title, children, action }: { title: string; children?: ReactNode; action?: ReactNode }) {
  return (
    <Stack align="center" gap={4} px="md" py={32} ta="center">
      <Text fw={600}>{title}</Text>
      {children && (
        <Text c="dimmed" maw={480}>
          {children}
        </Text>
      )}
      {action && <Group mt="sm">{action}</Group>}
    </Stack>
  );
}

export function NotFound({ what }: { what: string }) {
  return (
    <Page title="Not found">
      <Panel>
        <Empty
          title={`There is no ${what}.`}
          action={
            <Button component={Link} href="/" variant="default">
              Go home
            </Button>
          }
        >
          Names are in exact case. Search finds them from a few letters.
        </Empty>
      </Panel>
    </Page>
  );
}

interface Query<Data> {
  data: Data | undefined;
  error: Error | null;
  refetch: () => unknown;
}

/** What was read stays on screen when reading it again fails, so that an edit under way is not lost. */
export function Loaded<Data>({ query, children }: { query: Query<Data>; children: (data: Data) => ReactNode }) {
  return (
    <>
      <Failure error={query.error} retry={query.refetch} />
      {query.data === undefined ? !query.error && <Loading /> : children(query.data)}
    </>
  );
}

interface Pages<Node> extends Query<{ nodes: Node[]; totalCount: number }> {
  hasMore: boolean;
  loadingMore: boolean;
  loadMore: () => void;
}

/** Reads the next page when the end of the list comes near. */
function NextPage({ pages: { data, loadingMore, loadMore, error } }: { pages: Pages<unknown> }) {
  const { ref, entry } = useIntersection({ rootMargin: "100px" });
  const reached = useEffectEvent(() => {
    if (!loadingMore && !error) loadMore();
  });
  useEffect(() => {
    if (entry?.isIntersecting) reached();
  }, [entry]);
  return (
    <Group ref={ref} justify="center" p="sm" gap="sm">
      <Text size="xs" c="dimmed">
        {data && `${number(data.nodes.length)} of ${number(data.totalCount)}`}
      </Text>
      <Button size="xs" variant="default" loading={loadingMore} onClick={loadMore}>
        Show more
      </Button>
    </Group>
  );
}

export function Paged<Node>({
  pages,
  empty,
  children,
}: {
  pages: Pages<Node>;
  empty: ReactNode;
  children: (nodes: Node[]) => ReactNode;
}) {
  return (
    <Loaded query={pages}>
      {({ nodes }) => (
        <>
          {nodes.length === 0 ? empty : children(nodes)}
          {pages.hasMore && <NextPage pages={pages} />}
        </>
      )}
    </Loaded>
  );
}
