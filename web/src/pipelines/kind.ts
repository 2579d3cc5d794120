import type { PipelineType } from "#operations";

export function kindOf({ type, deep }: { type: PipelineType; deep: boolean }): string {
  if (type === "BATCH") return "Load";
  return deep ? "Deep crawl" : "Shallow crawl";
}
