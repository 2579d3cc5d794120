import { Box, Group, Stack, Table, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { type CSSProperties, Fragment, type ReactNode } from "react";
import { Link, useLocation } from "wouter";
import classes from "./ui.module.css";

export interface Place {
  label: string;
  href: string;
}

interface PageProps {
  title: string;
  trail?: Place[];
  badges?: ReactNode;
  lead?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Page({ title, trail, badges, lead, actions, children }: PageProps) {
  useDocumentTitle(`${title} · Cairn`);
  return (
    <Stack>
      <Group justify="space-between" align="flex-end">
        <Box miw={240} flex={1}>
          {trail && (
            <Group component="nav" aria-label="Breadcrumbs" gap={6} c="dimmed" mb={2}>
              {trail.map(({ label, href }) => (
                <Fragment key={href}>
                  <Link href={href}>{label}</Link>
                  <span aria-hidden>/</span>
                </Fragment>
              ))}
            </Group>
          )}
          <Group gap="xs">
            <Title order={1} style={{ overflowWrap: "anywhere" }}>
              {title}
            </Title>
            {badges}
          </Group>
          {lead && (
            <Text c="dimmed" mt={2}>
              {lead}
            </Text>
          )}
        </Box>
        {actions && <Group gap="xs">{actions}</Group>}
      </Group>
      {children}
    </Stack>
  );
}

interface PanelProps {
  title?: string;
  actions?: ReactNode;
  /** For tables and rows, which bring their own padding. */
  flush?: boolean;
  children: ReactNode;
}

export function Panel({ title, actions, flush, children }: PanelProps) {
  return (
    <section className={classes.panel} aria-label={title}>
      {title && (
        <div className={classes.panelHead}>
          <Title order={2}>{title}</Title>
          {actions && <Group gap="xs">{actions}</Group>}
        </div>
      )}
      <Box p={flush ? 0 : "md"}>{children}</Box>
    </section>
  );
}

/** Side by side where there is room, and stacked where there is not. */
export function Split({
  columns = "minmax(0, 1fr) minmax(0, 1fr)",
  stretch,
  slim,
  children,
}: {
  columns?: string;
  stretch?: boolean;
  /** One side is slim enough to stay beside the other on a tablet. */
  slim?: boolean;
  children: ReactNode;
}) {
  return (
    <div
      className={classes.split}
      data-slim={slim}
      style={{ "--columns": columns, alignItems: stretch ? "stretch" : "start" } as CSSProperties}
    >
      {children}
    </div>
  );
}

export const WITH_ASIDE = "minmax(0, 1fr) 340px";

export function Tabs({ tabs }: { tabs: Place[] }) {
  const [location] = useLocation();
  return (
    <nav aria-label="Sections" className={classes.tabs}>
      {tabs.map(({ label, href }) => (
        <Link key={href} href={href} aria-current={href === location ? "page" : undefined}>
          {label}
        </Link>
      ))}
    </nav>
  );
}

/** Names and values. Those without a value are left out. */
export function Facts({ of, large }: { of: Record<string, ReactNode>; large?: boolean }) {
  const Pair = large ? "div" : Fragment;
  return (
    <dl className={large ? classes.figures : classes.facts}>
      {Object.entries(of)
        .filter(([, value]) => Boolean(value) || value === 0)
        .map(([name, value]) => (
          <Pair key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </Pair>
        ))}
    </dl>
  );
}

export function Row({ children }: { children: ReactNode }) {
  return <div className={classes.row}>{children}</div>;
}

export function Grid({ headings, children }: { headings: string[]; children: ReactNode }) {
  return (
    <Box style={{ overflowX: "auto" }}>
      <Table>
        <Table.Thead>
          <Table.Tr>
            {headings.map((heading, index) =>
              heading ? <Table.Th key={index}>{heading}</Table.Th> : <Table.Td key={index} />,
            )}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>{children}</Table.Tbody>
      </Table>
    </Box>
  );
}

export function GridRow({ cells }: { cells: ReactNode[] }) {
  return (
    <Table.Tr>
      {cells.map((cell, index) => (
        <Table.Td key={index}>{cell}</Table.Td>
      ))}
    </Table.Tr>
  );
}
