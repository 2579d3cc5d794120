import type { LoadEnd } from "#operations";
import { Link } from "wouter";
import { gql } from "../api/client";
import { paths } from "../shell/paths";
import { FullName } from "../ui/text";

export const LOAD_END = gql(`fragment LoadEnd on Dataset { fqn }`);

/** Links to what a load reads or writes; nothing before its first run. */
export const loadEnds = (datasets: LoadEnd[]) =>
  datasets.length > 0 &&
  datasets.map(({ fqn }) => (
    <Link key={fqn} href={paths.dataset(fqn)} style={{ display: "block" }}>
      <FullName of={fqn} />
    </Link>
  ));
