package io.cairn.crawler.lineage;

import io.cairn.crawler.Crawl;
import io.cairn.pipelines.runs.StageLog;

/** Works out where a source's datasets and columns come from. */
public final class LineageStage {
    public static final String NAME = "lineage";

    private LineageStage() {}

    public static void run(Crawl crawl, StageLog log) {
        new ViewLineage(crawl, log).run();
        HistoryLineage.run(crawl, log);
    }
}
