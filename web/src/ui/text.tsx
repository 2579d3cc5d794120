import { ActionIcon, CopyButton, Text } from "@mantine/core";
import { Check, Copy } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { ago, moment } from "./format";
import { onDemand } from "./onDemand";
import classes from "./ui.module.css";

export type Tone = "plain" | "good" | "warn" | "bad" | "info";

export function Chip({ tone = "plain", title, children }: { tone?: Tone; title?: string; children: ReactNode }) {
  return (
    <span className={classes.chip} data-tone={tone} title={title}>
      {children}
    </span>
  );
}

export function Muted({ children }: { children: ReactNode }) {
  return (
    <Text span c="dimmed" inherit>
      {children}
    </Text>
  );
}

/** A second, smaller line. */
export function Detail({ children, lines }: { children: ReactNode; lines?: number }) {
  return (
    <Text component="div" size="xs" c="dimmed" lineClamp={lines} style={{ overflowWrap: "anywhere" }}>
      {children}
    </Text>
  );
}

/** A dotted name, which breaks at its dots. */
export function FullName({ of }: { of: string }) {
  return of.split(/(?<=\.)/).map((part, index) => (
    <Fragment key={index}>
      {part}
      <wbr />
    </Fragment>
  ));
}

export function Time({ of }: { of: string }) {
  return (
    <time dateTime={of} title={moment(of)} style={{ whiteSpace: "nowrap" }}>
      {ago(of)}
    </time>
  );
}

export function CopyIcon({ value, what }: { value: string; what: string }) {
  return (
    <CopyButton value={value}>
      {({ copied, copy }) => (
        <ActionIcon variant="subtle" color="gray" aria-label={`Copy ${what}`} title={`Copy ${what}`} onClick={copy}>
          {copied ? <Check /> : <Copy />}
        </ActionIcon>
      )}
    </CopyButton>
  );
}

const Plain = ({ children }: { children: string }) => <p style={{ whiteSpace: "pre-wrap" }}>{children}</p>;
const Markdown = onDemand(() => import("./Markdown"), Plain);
const Tokens = onDemand(
  () => import("./Tokens"),
  ({ code }) => code,
);

export function Code({ language, children }: { language: "sql" | "yaml"; children: string }) {
  return (
    <pre className={classes.code} tabIndex={0}>
      <Tokens language={language} code={children} />
    </pre>
  );
}

/** Markdown that a person wrote. What a source wrote is `plain`. */
export function Prose({ plain, children }: { plain?: boolean; children: string }) {
  return <div className={classes.prose}>{plain ? <Plain>{children}</Plain> : <Markdown>{children}</Markdown>}</div>;
}
