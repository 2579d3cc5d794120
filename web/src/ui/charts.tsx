import { Group } from "@mantine/core";
import { number } from "./format";
import { Detail } from "./text";
import classes from "./ui.module.css";

export interface Point {
  label: string;
  value: number;
}

interface BarsProps {
  label: string;
  points: Point[];
  height: number;
  width?: number;
}

export function Bars({ label, points, height, width }: BarsProps) {
  const most = Math.max(1, ...points.map(({ value }) => value));
  return (
    <div className={classes.bars} role="img" aria-label={label} style={{ height, width }}>
      {points.map(({ label, value }, index) => (
        <div key={index} title={`${label}: ${number(value)}`}>
          <span style={{ height: value === 0 ? 0 : `max(1px, ${(value / most) * 100}%)` }} />
        </div>
      ))}
    </div>
  );
}

/** Bars from zero, with their peak and the two ends of their range. */
export function Chart({
  label,
  points,
  ends,
  height = 120,
}: Omit<BarsProps, "height"> & { height?: number; ends?: [string, string] }) {
  const [from, to] = ends ?? [points[0]?.label, points.at(-1)?.label];
  return (
    <div>
      <Group justify="space-between" mb={6}>
        <Detail>{label}</Detail>
        <Detail>peak {number(Math.max(0, ...points.map(({ value }) => value)))}</Detail>
      </Group>
      <Bars label={label} points={points} height={height} />
      <Group justify="space-between" mt={4}>
        <Detail>{from}</Detail>
        <Detail>{to}</Detail>
      </Group>
    </div>
  );
}

/** A share from 0 to 1. The figure belongs beside it in words. */
export function Meter({ share, width = 48 }: { share: number; width?: number }) {
  return (
    <div className={classes.meter} style={{ width }} aria-hidden>
      <span style={{ width: share === 0 ? 0 : `max(2px, ${share * 100}%)` }} />
    </div>
  );
}
