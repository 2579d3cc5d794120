import { ActionIcon, Button, Loader } from "@mantine/core";
import { ChevronDown, ChevronRight, Database, Folder, Server } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import type { TreeContainer } from "#operations";
import { gql } from "../api/client";
import { MORE } from "../api/fragments";
import { usePages } from "../api/hooks";
import { paths } from "../shell/paths";
import { Failure } from "../ui/states";
import { Detail } from "../ui/text";
import { KindIcon } from "./assets";
import classes from "./Tree.module.css";

const CONTAINER = gql(`fragment TreeContainer on Container { id fqn name kind }`);
export const SOURCES = gql(
  `query TreeSources($after: String) {
  sources(after: $after) { nodes { ...TreeContainer engine description } totalCount pageInfo { ...More } }
}`,
  CONTAINER,
  MORE,
);
export const CHILDREN = gql(
  `query TreeChildren($fqn: String!, $after: String) {
  container(fqn: $fqn) { children(after: $after) { nodes { ...TreeContainer description } totalCount pageInfo { ...More } } }
}`,
  CONTAINER,
  MORE,
);
const DATASETS = gql(
  `query TreeDatasets($fqn: String!, $after: String) {
  container(fqn: $fqn) { datasets(after: $after) { nodes { id fqn name kind } totalCount pageInfo { ...More } } }
}`,
  MORE,
);

export const CONTAINER_ICONS = { SOURCE: Server, DATABASE: Database, SCHEMA: Folder };

function Tail({ pages }: { pages: { data: unknown; error: Error | null; hasMore: boolean; loadMore: () => void } }) {
  if (pages.error)
    return (
      <li>
        <Failure error={pages.error} />
      </li>
    );
  if (!pages.data)
    return (
      <li>
        <Loader size={12} ml={30} role="status" aria-label="Loading" aria-busy />
      </li>
    );
  return (
    pages.hasMore && (
      <li>
        <Button size="compact-xs" variant="subtle" ml={24} onClick={pages.loadMore}>
          Show more
        </Button>
      </li>
    )
  );
}

function Contents({ fqn, current }: { fqn: string; current: string }) {
  const children = usePages(CHILDREN, { fqn }, (data) => data.container?.children);
  const datasets = usePages(DATASETS, { fqn }, (data) => data.container?.datasets);
  return (
    <ul>
      {children.data?.nodes.map((child) => (
        <Branch key={child.id} container={child} current={current} only={children.data?.totalCount === 1} />
      ))}
      <Tail pages={children} />
      {datasets.data?.nodes.map((dataset) => (
        <li key={dataset.id} className={classes.leaf}>
          <Link href={paths.dataset(dataset.fqn)} title={dataset.name}>
            <KindIcon kind={dataset.kind} />
            <span>{dataset.name}</span>
          </Link>
        </li>
      ))}
      {children.data && <Tail pages={datasets} />}
      {children.data?.totalCount === 0 && datasets.data?.totalCount === 0 && (
        <li className={classes.leaf}>
          <Detail>Empty</Detail>
        </li>
      )}
    </ul>
  );
}

function Branch({ container, current, only }: { container: TreeContainer; current: string; only: boolean }) {
  const [chosen, setChosen] = useState<boolean>();
  const open = chosen ?? (only || `${current}.`.startsWith(`${container.fqn}.`));
  const Icon = CONTAINER_ICONS[container.kind];
  return (
    <li>
      <div className={classes.branch}>
        <ActionIcon
          size={24}
          variant="subtle"
          color="gray"
          aria-label={`Contents of ${container.name}`}
          aria-expanded={open}
          onClick={() => setChosen(!open)}
        >
          {open ? <ChevronDown /> : <ChevronRight />}
        </ActionIcon>
        <Link
          href={paths.container(container.fqn)}
          title={container.name}
          aria-current={container.fqn === current ? "page" : undefined}
        >
          <Icon color="var(--muted)" />
          <span>{container.name}</span>
        </Link>
      </div>
      {open && <Contents fqn={container.fqn} current={current} />}
    </li>
  );
}

/** From sources down to datasets. It opens the way to the current container, and reads only what is open. */
export function Tree({ current = "" }: { current?: string }) {
  const sources = usePages(SOURCES, {}, (data) => data.sources);
  return (
    <nav aria-label="Catalog" className={classes.tree}>
      <ul>
        {sources.data?.nodes.map((source) => (
          <Branch key={source.id} container={source} current={current} only={sources.data?.totalCount === 1} />
        ))}
        <Tail pages={sources} />
      </ul>
    </nav>
  );
}
