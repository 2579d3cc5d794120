import type { AssetRef, DatasetKind, TagDetail } from "#operations";
import { Group } from "@mantine/core";
import {
  CircleDashed,
  Columns3,
  Eye,
  File,
  FileJson,
  Folder,
  type LucideIcon,
  Presentation,
  Radio,
  ShieldAlert,
  Table2,
} from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { assetPath, paths, quotePart } from "../shell/paths";
import { sentence } from "../ui/format";
import type { Place } from "../ui/layout";
import { Chip, Detail } from "../ui/text";

type Kind = DatasetKind | "COLUMN" | "CONTAINER";

const ICONS: Record<Kind, LucideIcon> = {
  TABLE: Table2,
  EXTERNAL_TABLE: Table2,
  VIEW: Eye,
  MATERIALIZED_VIEW: Eye,
  FILE: File,
  TOPIC: Radio,
  COLLECTION: FileJson,
  PLACEHOLDER: CircleDashed,
  EXPOSURE: Presentation,
  COLUMN: Columns3,
  CONTAINER: Folder,
};

export function kindOf(asset: AssetRef): Kind {
  if (asset.__typename === "Dataset") return asset.kind;
  return asset.__typename === "Column" ? "COLUMN" : "CONTAINER";
}

export function KindIcon({ kind }: { kind: Kind }) {
  const Icon = ICONS[kind];
  return <Icon color="var(--muted)" role="img" aria-label={sentence(kind)} />;
}

export const parentName = (path: string[]) => path.slice(0, -1).join(" / ");

/** The containers above an asset. */
export const trailOf = (path: string[]): Place[] =>
  path.slice(0, -1).map((label, index) => ({
    label,
    href: paths.container(
      path
        .slice(0, index + 1)
        .map(quotePart)
        .join("."),
    ),
  }));

/** An asset's name over the names of what it is in. */
export function AssetName({ asset, children }: { asset: AssetRef; children: ReactNode }) {
  return (
    <Group gap="sm" wrap="nowrap">
      <KindIcon kind={kindOf(asset)} />
      <div style={{ minWidth: 0, overflowWrap: "anywhere" }}>
        {children} {asset.retired && <Chip tone="warn">Retired</Chip>}
        <Detail>{parentName(asset.path)}</Detail>
      </div>
    </Group>
  );
}

export function AssetLink({ asset, children }: { asset: AssetRef; children?: ReactNode }) {
  return (
    <AssetName asset={asset}>
      <Link href={assetPath(asset)} style={{ fontWeight: 500 }}>
        {children ?? asset.name}
      </Link>
    </AssetName>
  );
}

type Label = Pick<TagDetail, "name" | "sensitive">;

export function TagChip({ tag, children }: { tag: Label; children?: ReactNode }) {
  const { sensitive } = tag;
  return (
    <Chip tone={sensitive ? "warn" : "plain"}>
      {sensitive && <ShieldAlert />}
      <Link href={paths.filter("tag", tag.name)}>{tag.name}</Link>
      {children}
    </Chip>
  );
}

export function TagChips({ tags }: { tags: Label[] }) {
  return (
    tags.length > 0 && (
      <Group gap={4}>
        {tags.map((tag) => (
          <TagChip key={tag.name} tag={tag} />
        ))}
      </Group>
    )
  );
}
