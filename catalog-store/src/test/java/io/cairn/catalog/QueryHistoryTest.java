package io.cairn.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.catalog.history.HistoryCoverage;
import io.cairn.catalog.history.HistoryCoverage.Availability;
import io.cairn.catalog.history.HistoryPositions;
import io.cairn.catalog.history.LoggedEdges;
import io.cairn.catalog.inventory.SourceNames;
import io.cairn.catalog.lineage.EdgeWriter;
import io.cairn.catalog.lineage.Production;
import io.cairn.catalog.model.Clause;
import io.cairn.catalog.model.ColumnRole;
import io.cairn.catalog.model.LineageOrigin;
import io.cairn.catalog.model.Understanding;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class QueryHistoryTest extends StoreSuite {
    private static final Instant LONG_AGO = Instant.parse("2019-05-06T07:00:00Z");

    private HistoryPositions positions(String stage) {
        return new HistoryPositions(catalog.database(), source.id(), "all", stage);
    }

    @Test
    void ofTwoCrawlsFromOnePositionOnlyTheFirstCommits() {
        HistoryPositions first = positions("usage");
        HistoryPositions second = positions("usage");
        List<String> stored = new ArrayList<>();

        assertThat(first.commit(Map.of("file", "1"), transaction -> stored.add("first")))
                .isTrue();
        assertThat(second.commit(Map.of("file", "2"), transaction -> stored.add("second")))
                .isFalse();
        assertThat(first.commit(Map.of("other", "3"), transaction -> stored.add("again")))
                .isTrue();

        assertThat(stored).containsExactly("first", "again");
        assertThat(positions("usage").all()).isEqualTo(Map.of("file", "1", "other", "3"));
        assertThat(positions("lineage").all()).isEmpty();
    }

    @Test
    void aPositionStaysWhereItWasIfItsResultsCannotBeStored() {
        assertThatThrownBy(() -> positions("usage").commit(Map.of("file", "1"), transaction -> {
                    throw new IllegalStateException();
                }))
                .isInstanceOf(IllegalStateException.class);

        assertThat(positions("usage").all()).isEmpty();
    }

    @Test
    void coverageAddsUpAndKeepsTheLatestAvailability() {
        Instant later = LONG_AGO.plusSeconds(60);
        Stream.of(
                        new HistoryCoverage(Availability.AVAILABLE, null, LONG_AGO, LONG_AGO, 5, 1, 0, LONG_AGO),
                        new HistoryCoverage(Availability.PARTIAL, "no rights", later, later, 1, 0, 2, later))
                .forEach(coverage ->
                        catalog.database().write(transaction -> coverage.addTo(transaction, source.id(), "all")));

        assertThat(HistoryCoverage.of(catalog.database(), source.id()))
                .contains(new HistoryCoverage(Availability.PARTIAL, "no rights", LONG_AGO, later, 6, 1, 2, later));
    }

    @Test
    void edgesAreReadBackAndAgeFromWhenTheyWereRead() {
        crawl(table("s.a", "x"), table("s.b", "y"));
        Production.ColumnName from = new Production.ColumnName(List.of("s", "a"), "x");
        Production.ColumnName to = new Production.ColumnName(List.of("s", "b"), "y");
        Production production = new Production(
                "p",
                "insert",
                Understanding.FULL,
                null,
                LONG_AGO,
                List.of(new Production.DatasetEdge(from.dataset(), to.dataset())),
                List.of(new Production.ColumnEdge(from, to, ColumnRole.COPY, "x", true)),
                List.of(new Production.IndirectEdge(from, to.dataset(), Clause.FILTER)));
        Instant now = Instant.now();
        new EdgeWriter(catalog.database(), new SourceNames(catalog.database(), source), LineageOrigin.QUERY_LOG, null)
                .replace(List.of(production), LoggedEdges.basis(now));
        LoggedEdges edges = new LoggedEdges(catalog.database(), source.id());

        assertThat(edges.touching(dataset("s.a").id())).containsExactly(production);
        assertThat(edges.obsolete(now.plus(LoggedEdges.LIFETIME))).isEmpty();
        assertThat(edges.obsolete(now.plus(LoggedEdges.LIFETIME).plus(Duration.ofDays(1))))
                .containsExactly("p");
    }
}
