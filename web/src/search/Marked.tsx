import type { MarkedText } from "#operations";
import { Fragment } from "react";
import { gql } from "../api/client";

export const MARKED = gql(`fragment MarkedText on Highlight { text ranges { start end } }`);

const CONTEXT = 60;

/** Text with its matches marked. A long text starts shortly before its first match. */
export function Marked({ of: { text, ranges } }: { of: MarkedText }) {
  const from = text.length > 3 * CONTEXT ? Math.max(0, (ranges[0]?.start ?? 0) - CONTEXT) : 0;
  return (
    <>
      {from > 0 && "…"}
      {ranges.map(({ start, end }, index) => (
        <Fragment key={start}>
          {text.slice(ranges[index - 1]?.end ?? from, start)}
          <mark>{text.slice(start, end)}</mark>
        </Fragment>
      ))}
      {text.slice(ranges.at(-1)?.end ?? from)}
    </>
  );
}
