import type { Line } from "#operations";
import { useEffect, useRef } from "react";
import { gql } from "../api/client";
import { MORE } from "../api/fragments";
import { usePages } from "../api/hooks";
import { Empty, Notice, Paged } from "../ui/states";
import classes from "./RunLog.module.css";
import { LINE, useRunUpdates } from "./useRunUpdates";

const LOG = gql(
  `query RunLog($id: ID!, $after: String) {
  run(id: $id) { log(after: $after) { nodes { ...Line } totalCount pageInfo { ...More } } }
}`,
  LINE,
  MORE,
);

/** With `follow` it keeps to the end, unless the reader has scrolled up. */
function Lines({ lines, follow }: { lines: Line[]; follow?: boolean }) {
  const box = useRef<HTMLDivElement>(null);
  const atEnd = useRef(true);
  useEffect(() => {
    if (follow && atEnd.current) box.current?.scrollTo({ top: box.current.scrollHeight });
  }, [follow, lines]);
  return (
    <div
      ref={box}
      role="log"
      aria-label="Log"
      tabIndex={0}
      className={classes.log}
      onScroll={({ currentTarget: { scrollTop, clientHeight, scrollHeight } }) =>
        (atEnd.current = scrollHeight - scrollTop - clientHeight < 24)
      }
    >
      {lines.map(({ number, time, level, message }) => (
        <div key={number} data-level={level}>
          <time dateTime={time}>{new Date(time).toLocaleTimeString("en-GB")}</time>
          <span>{level}</span>
          <span>{message}</span>
        </div>
      ))}
    </div>
  );
}

export function LiveLog({ id }: { id: string }) {
  const { lines, broken } = useRunUpdates(id);
  return (
    <>
      <Lines lines={lines} follow />
      {broken && <Notice tone="warn">The live log was cut off. All of it appears when the run ends.</Notice>}
    </>
  );
}

export function StoredLog({ id }: { id: string }) {
  const pages = usePages(LOG, { id }, (data) => data.run?.log);
  return (
    <Paged pages={pages} empty={<Empty title="Nothing was logged" />}>
      {(lines) => <Lines lines={lines} />}
    </Paged>
  );
}
