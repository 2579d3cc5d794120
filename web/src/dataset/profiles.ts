import type { ColumnShape } from "#operations";
import { gql } from "../api/client";
import type { Point } from "../ui/charts";

export const COLUMN_SHAPE = gql(`fragment ColumnShape on ColumnProfile {
  nullCount distinctCount withheld dataset { rowCount estimated } histogram { from to count } frequentValues { value count }
}`);

export const WITHHELD = {
  SENSITIVE: "This column is sensitive, so only counts are kept.",
  UNCHECKED: "The classifier saw none of its values, so only counts are kept.",
  HIDDEN: "An admin has hidden this source's values from viewers.",
  RETIRED: "This column left the source, so only counts are kept.",
};

export const nullShare = ({ nullCount, dataset: { rowCount } }: ColumnShape) =>
  nullCount !== null && rowCount ? Math.min(1, nullCount / rowCount) : null;

/** The histogram, or else the most frequent values. */
export const shapeOf = ({ histogram, frequentValues }: ColumnShape): Point[] =>
  histogram.length > 0
    ? histogram.map(({ from, to, count }) => ({ label: `${from} to ${to}`, value: count }))
    : frequentValues.map(({ value, count }) => ({ label: value, value: count }));
