import { createContext, use } from "react";
import type { Ends, Opening } from "./graph";

/** What the boxes and arrows of the graph may ask of it. */
export interface Controls {
  root: string;
  /** The traced column's name, or the empty text. */
  column: string;
  link: Ends | null;
  openingOf: (fqn: string) => Opening;
  open: (fqn: string, change: Partial<Opening>) => void;
  trace: (column: string | null) => void;
  inspect: (link: Ends | null) => void;
}

export const ControlsContext = createContext<Controls | null>(null);

export function useControls(): Controls {
  const controls = use(ControlsContext);
  if (controls === null) throw new Error("A part of the lineage graph stands outside it.");
  return controls;
}
