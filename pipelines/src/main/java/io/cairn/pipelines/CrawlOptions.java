package io.cairn.pipelines;

import io.cairn.connectors.history.HistoryLimits;
import io.cairn.connectors.spi.Scope;
import org.jspecify.annotations.Nullable;

/**
 * What a crawl covers and how far it goes.
 *
 * @param deep whether classification, profiles and usage follow inventory and lineage
 * @param queryLog the absolute path or glob of query log files
 */
public record CrawlOptions(
        Scope scope, boolean deep, @Nullable String queryLog, ProfileSettings profile, HistoryLimits historyLimits) {
    public static CrawlOptions shallow(Scope scope) {
        return new CrawlOptions(scope, false, null, ProfileSettings.DEFAULTS, HistoryLimits.NONE);
    }

    public CrawlOptions withDeep(boolean value) {
        return new CrawlOptions(scope, value, queryLog, profile, historyLimits);
    }

    public CrawlOptions withQueryLog(@Nullable String value) {
        return new CrawlOptions(scope, deep, value, profile, historyLimits);
    }

    public CrawlOptions withProfile(ProfileSettings value) {
        return new CrawlOptions(scope, deep, queryLog, value, historyLimits);
    }

    public CrawlOptions withHistoryLimits(HistoryLimits value) {
        return new CrawlOptions(scope, deep, queryLog, profile, value);
    }
}
