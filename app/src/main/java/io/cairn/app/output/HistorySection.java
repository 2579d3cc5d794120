package io.cairn.app.output;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.history.HistoryCoverage;
import io.cairn.catalog.model.Container;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.model.Page;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** What is known of a source's query history, and the datasets in it that nobody reads. */
final class HistorySection implements AssetPage.Section {
    private static final int MOST_LISTED = 50;

    private final @Nullable HistoryCoverage coverage;
    private final Page<Dataset> unread;

    /** Shows nothing for a container that is not a source. */
    HistorySection(Catalog catalog, Container container) {
        coverage = HistoryCoverage.of(catalog.database(), container.id()).orElse(null);
        unread = catalog.usages().unread(container.id(), 0, MOST_LISTED);
    }

    @Override
    public void print(Terminal terminal) {
        if (coverage == null) {
            return;
        }
        TextTable facts = new TextTable();
        if (coverage.reason() != null) {
            facts.add(coverage.reason());
        }
        if (coverage.windowStart() != null && coverage.windowEnd() != null) {
            facts.add(Words.count(coverage.seen(), "statement") + " from "
                    + coverage.windowStart().truncatedTo(ChronoUnit.SECONDS) + " to "
                    + coverage.windowEnd().truncatedTo(ChronoUnit.SECONDS));
            facts.add(Words.number(coverage.understood()) + " understood, " + Words.number(coverage.understoodInPart())
                    + " in part, " + Words.number(coverage.notUnderstood()) + " not");
        }
        facts.printSection(terminal, "Query history (" + Words.of(coverage.availability()) + ")");
        TextTable names = new TextTable();
        unread.items().forEach(dataset -> names.add(dataset.fqn().toString(), Words.kindOf(dataset)));
        names.printSection(
                terminal,
                "Read by nobody"
                        + (unread.hasMore()
                                ? " (" + MOST_LISTED + " of " + Words.number(unread.totalCount()) + ")"
                                : ""));
    }

    @Override
    public void addTo(JsonObject json) {
        if (coverage != null) {
            json.with(
                            "historyCoverage",
                            new JsonObject()
                                    .with("availability", coverage.availability())
                                    .with("reason", coverage.reason())
                                    .with("windowStart", coverage.windowStart())
                                    .with("windowEnd", coverage.windowEnd())
                                    .with("seen", coverage.seen())
                                    .with("understood", coverage.understood())
                                    .with("understoodInPart", coverage.understoodInPart())
                                    .with("notUnderstood", coverage.notUnderstood()))
                    .with("unreadCount", unread.totalCount())
                    .with(
                            "unread",
                            unread.items().stream().map(AssetPage::identity).toList());
        }
    }
}
