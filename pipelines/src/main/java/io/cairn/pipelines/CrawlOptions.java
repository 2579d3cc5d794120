package io.cairn.pipelines;

import io.cairn.connectors.history.HistoryLimits;
import io.cairn.connectors.spi.NameFilter;
import io.cairn.connectors.spi.Scope;
import io.cairn.pipelines.format.Fields;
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

    /** From the {@code source.options} of a metadata pipeline. */
    static CrawlOptions from(Fields options) {
        return new CrawlOptions(
                Scope.of(
                        filter(options, "database_filter"),
                        filter(options, "schema_filter"),
                        filter(options, "table_filter")),
                false,
                options.text("query_log").orElse(null),
                new ProfileSettings(
                        options.number("profile.sample_rows").orElse(null),
                        options.number("profile.table_seconds").orElse(null),
                        options.number("profile.run_seconds").orElse(null),
                        options.texts("profile.exclude"),
                        options.number("threads").orElse(null)),
                new HistoryLimits(
                        options.number("query_log_duration")
                                .map(Math::toIntExact)
                                .orElse(null),
                        options.number("result_limit").map(Math::toIntExact).orElse(null)));
    }

    private static NameFilter filter(Fields options, String key) {
        return NameFilter.of(options.texts(key + ".includes"), options.texts(key + ".excludes"));
    }

    Fields toFields() {
        return Fields.NONE
                .with("database_filter", toFields(scope.databases()))
                .with("schema_filter", toFields(scope.schemas()))
                .with("table_filter", toFields(scope.datasets()))
                .with("query_log", queryLog)
                .with("query_log_duration", historyLimits.days())
                .with("result_limit", historyLimits.statements())
                .with("threads", profile.threads())
                .with("profile.sample_rows", profile.sampleRows())
                .with("profile.table_seconds", profile.tableSeconds())
                .with("profile.run_seconds", profile.runSeconds())
                .with("profile.exclude", profile.exclude());
    }

    private static Fields toFields(NameFilter filter) {
        return Fields.NONE.with("includes", filter.includes()).with("excludes", filter.excludes());
    }
}
