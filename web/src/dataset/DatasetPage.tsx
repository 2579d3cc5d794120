import { Button } from "@mantine/core";
import { ArrowRightFromLine } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { useCan } from "../access/session";
import { gql } from "../api/client";
import { useData } from "../api/hooks";
import { trailOf } from "../catalog/assets";
import { paths } from "../shell/paths";
import { sentence } from "../ui/format";
import { Page, Tabs } from "../ui/layout";
import { onDemand } from "../ui/onDemand";
import { Loaded, NotFound, Notice } from "../ui/states";
import { Chip, CopyIcon, Time } from "../ui/text";
import { DefinitionTab } from "./DefinitionTab";
import { FreshnessTab } from "./FreshnessTab";
import { HistoryTab } from "./HistoryTab";
import { ImpactTab } from "./ImpactTab";
import { OverviewTab } from "./OverviewTab";
import { ProfileTab } from "./ProfileTab";
import { UsageTab } from "./UsageTab";

const LineageTab = onDemand(() => import("../lineage/LineageTab"));

const HEADER = gql(`query DatasetHeader($fqn: String!) { dataset(fqn: $fqn) { fqn name path kind retiredAt } }`);

const TABS = new Map<string, (props: { fqn: string }) => ReactNode>([
  ["", OverviewTab],
  ["lineage", LineageTab],
  ["impact", ImpactTab],
  ["freshness", FreshnessTab],
  ["profile", ProfileTab],
  ["usage", UsageTab],
  ["definition", DefinitionTab],
  ["history", HistoryTab],
]);

export default function DatasetPage({ fqn, tab = "" }: { fqn: string; tab?: string }) {
  const canLoad = useCan("ADMIN");
  const Tab = TABS.get(tab);
  return (
    <Loaded query={useData(HEADER, { fqn })}>
      {({ dataset }) =>
        dataset === null || Tab === undefined ? (
          <NotFound what={dataset ? "such page" : `dataset ${fqn}`} />
        ) : (
          <Page
            title={dataset.name}
            trail={trailOf(dataset.path)}
            actions={
              canLoad &&
              !dataset.retiredAt &&
              dataset.kind !== "PLACEHOLDER" &&
              dataset.kind !== "EXPOSURE" && (
                <Button component={Link} href={paths.dataset(dataset.fqn, "load")} leftSection={<ArrowRightFromLine />}>
                  Load this dataset
                </Button>
              )
            }
            badges={
              <>
                <Chip>{sentence(dataset.kind)}</Chip>
                <CopyIcon what="full name" value={dataset.fqn} />
              </>
            }
          >
            {dataset.retiredAt && (
              <Notice tone="warn">
                A crawl found it gone <Time of={dataset.retiredAt} />. What people wrote is kept, in case it returns.
              </Notice>
            )}
            {dataset.kind === "PLACEHOLDER" && (
              <Notice tone="info">Some SQL names this dataset, but no crawl has seen it.</Notice>
            )}
            <Tabs
              tabs={[...TABS.keys()].map((name) => ({
                label: sentence(name || "overview"),
                href: paths.dataset(fqn, name),
              }))}
            />

            <Tab fqn={dataset.fqn} />
          </Page>
        )
      }
    </Loaded>
  );
}
