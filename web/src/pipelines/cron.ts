import cronstrue from "cronstrue";

export const FREQUENCIES = ["Every few minutes", "Hourly", "Daily", "Weekly", "Monthly", "Custom"] as const;

export type Frequency = (typeof FREQUENCIES)[number];

/** The parts of a simple schedule. Each frequency uses only some. */
export interface Rhythm {
  frequency: Frequency;
  every: string;
  minute: string;
  hour: string;
  day: string;
  weekday: string;
}

const SHAPES: [Frequency, RegExp][] = [
  ["Every few minutes", /^\*\/(?<every>5|10|15|20|30) \* \* \* \*$/],
  ["Hourly", /^(?<minute>[1-5]?\d) \* \* \* \*$/],
  ["Daily", /^(?<minute>[1-5]?\d) (?<hour>1?\d|2[0-3]) \* \* \*$/],
  ["Weekly", /^(?<minute>[1-5]?\d) (?<hour>1?\d|2[0-3]) \* \* (?<weekday>[0-6]|1-5)$/],
  ["Monthly", /^(?<minute>[1-5]?\d) (?<hour>1?\d|2[0-3]) (?<day>[1-9]|1\d|2[0-8]) \* \*$/],
];

export function toRhythm(cron: string): Rhythm {
  const [frequency, shape] = SHAPES.find(([, shape]) => shape.test(cron)) ?? ["Custom"];
  return { frequency, every: "15", minute: "0", hour: "6", day: "1", weekday: "1", ...shape?.exec(cron)?.groups };
}

export function toCron({ frequency, every, minute, hour, day, weekday }: Rhythm): string {
  if (frequency === "Every few minutes") return `*/${every} * * * *`;
  if (frequency === "Hourly") return `${minute} * * * *`;
  return `${minute} ${hour} ${frequency === "Monthly" ? day : "*"} * ${frequency === "Weekly" ? weekday : "*"}`;
}

export const cronsIn = (text: string) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

/** Five fields count weekdays from 0, and Quartz's six or seven from 1. */
export function inWords(crons: string[]): string {
  return crons
    .map((cron) => {
      try {
        const quartz = cron.split(/\s+/).length > 5;
        return cronstrue.toString(cron, {
          use24HourTimeFormat: true,
          verbose: /^\d+ \d+ \* \* \*$/.test(cron),
          dayOfWeekStartIndexZero: !quartz,
        });
      } catch {
        return cron;
      }
    })
    .join("; ");
}
