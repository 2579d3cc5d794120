package io.cairn.services;

import io.cairn.connectors.history.HistoryLimits;
import io.cairn.connectors.history.HistorySink;
import io.cairn.connectors.history.LoggedStatement;
import io.cairn.connectors.history.Visibility;
import io.cairn.connectors.spi.AccessGap;
import io.cairn.connectors.spi.Scope;
import io.cairn.connectors.spi.Session;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.pipelines.resources.Endpoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Which stages of a crawl a login allows. Nothing is stored.
 *
 * @param error why no connection could be made, in which case there are no stages
 */
public record ConnectionCheck(
        String engine, String login, @Nullable String error, List<StageAccess> stages) {
    /** How much of a stage's work can be done. */
    public enum Extent {
        FULL,
        PARTIAL,
        NONE
    }

    /** One stage, with what stands in its way. */
    public record StageAccess(String stage, Extent extent, List<AccessGap> gaps) {}

    public boolean connected() {
        return error == null;
    }

    static ConnectionCheck of(Endpoint endpoint, Scope scope) {
        String engine = endpoint.connector().engine();
        try (Session session = endpoint.connector().open(endpoint.address())) {
            List<AccessGap> gaps = new ArrayList<>(session.accessGaps(scope.within(endpoint.location())));
            if (gaps.stream().noneMatch(gap -> gap.need() == AccessGap.Need.QUERY_HISTORY)) {
                historyGap(session).ifPresent(gaps::add);
            }
            return new ConnectionCheck(
                    engine,
                    session.login(),
                    null,
                    List.of(
                            stage("metadata", gaps, AccessGap.Need.INVENTORY, true),
                            stage("lineage", gaps, AccessGap.Need.QUERY_HISTORY, false),
                            stage("classification", gaps, AccessGap.Need.ROWS, false),
                            stage("profiler", gaps, AccessGap.Need.ROWS, true),
                            stage("usage", gaps, AccessGap.Need.QUERY_HISTORY, true)));
        } catch (CairnException e) {
            if (e.code().fault() != ErrorCode.Fault.SOURCE) {
                throw e;
            }
            return new ConnectionCheck(engine, "", e.getMessage(), List.of());
        }
    }

    /** @param essential false if the stage has something else to go on: views' SQL, or columns' names */
    private static StageAccess stage(String name, List<AccessGap> all, AccessGap.Need need, boolean essential) {
        List<AccessGap> gaps = all.stream().filter(gap -> gap.need() == need).toList();
        return new StageAccess(
                name,
                gaps.isEmpty()
                        ? Extent.FULL
                        : essential && gaps.stream().anyMatch(AccessGap::total) ? Extent.NONE : Extent.PARTIAL,
                gaps);
    }

    private static Optional<AccessGap> historyGap(Session session) {
        Visibility visibility = session.queryHistory()
                .map(history -> history.read(new HistoryLimits(1, 1).requestAfter(Map.of()), new Discard()))
                .orElse(Visibility.none("This system keeps no query history. Give log files with query_log."));
        String[] sentences = visibility.reason().split("(?<=\\.) ", 2);
        return Optional.of(visibility)
                .filter(seen -> seen.extent() != Visibility.Extent.ALL)
                .map(seen -> new AccessGap(
                        AccessGap.Need.QUERY_HISTORY,
                        seen.extent() == Visibility.Extent.NONE,
                        sentences[0],
                        sentences.length > 1 ? sentences[1] : ""));
    }

    private static final class Discard implements HistorySink {
        @Override
        public void statement(LoggedStatement statement) {}

        @Override
        public void totals(List<LoggedStatement> statements) {}

        @Override
        public void disconnected(String witness, String session) {}

        @Override
        public void malformed(String reason, String place) {}

        @Override
        public void failed(String reason, String place) {}

        @Override
        public void notice(String reason, String place, long times) {}

        @Override
        public boolean wantsPosition() {
            return false;
        }

        @Override
        public void reached(String stream, String position) {}

        @Override
        public void checkpoint() {}
    }
}
