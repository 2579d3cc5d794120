package io.cairn.crawler.history;

import static java.util.Objects.requireNonNull;

import io.cairn.connectors.history.LoggedStatement.Client;
import io.cairn.lineage.Defaults;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.jr.ob.JSON;

/**
 * A connection that was still open where the reading of the log stopped. It holds no values.
 *
 * @param steps what made its temporary tables
 */
record SavedConnection(
        String witness,
        Client client,
        Defaults defaults,
        List<Step> steps,
        boolean inTransaction,
        List<Step> uncommitted) {

    /** A statement that can be run through a session again. */
    record Step(String sql, Instant time, Defaults defaults) {
        static Step of(OpenTransaction.Change change) {
            Execution execution = change.execution();
            return new Step(
                    execution.statement().scrubbedText(), execution.logged().time(), change.defaults());
        }

        private Map<String, Object> toMap() {
            return new TreeMap<>(Map.of("sql", sql, "time", time.toString(), "defaults", toList(defaults)));
        }

        private static Step read(Map<?, ?> step) {
            return new Step(text(step, "sql"), Instant.parse(text(step, "time")), defaultsIn(step));
        }
    }

    static String toJson(List<SavedConnection> connections) {
        return JSON.std.asString(
                connections.stream().map(SavedConnection::toMap).toList());
    }

    static List<SavedConnection> parse(String json) {
        return JSON.std.listFrom(json).stream()
                .map(saved -> read((Map<?, ?>) saved))
                .toList();
    }

    private Map<String, Object> toMap() {
        return new TreeMap<>(Map.of(
                "witness", witness,
                "user", client.user(),
                "session", client.session(),
                "database", client.database(),
                "schema", client.schema(),
                "defaults", toList(defaults),
                "steps", steps.stream().map(Step::toMap).toList(),
                "inTransaction", inTransaction,
                "uncommitted", uncommitted.stream().map(Step::toMap).toList()));
    }

    private static SavedConnection read(Map<?, ?> saved) {
        return new SavedConnection(
                text(saved, "witness"),
                new Client(text(saved, "user"), text(saved, "session"), text(saved, "database"), text(saved, "schema")),
                defaultsIn(saved),
                stepsIn(saved, "steps"),
                Boolean.parseBoolean(text(saved, "inTransaction")),
                stepsIn(saved, "uncommitted"));
    }

    /** The database, and then the search path. */
    private static List<String> toList(Defaults defaults) {
        return Stream.concat(
                        Stream.of(Objects.requireNonNullElse(defaults.database(), "")), defaults.searchPath().stream())
                .toList();
    }

    private static Defaults defaultsIn(Map<?, ?> parent) {
        List<String> names =
                list(parent, "defaults").stream().map(String::valueOf).toList();
        return new Defaults(names.get(0).isEmpty() ? null : names.get(0), names.subList(1, names.size()));
    }

    private static List<Step> stepsIn(Map<?, ?> parent, String key) {
        return list(parent, key).stream()
                .map(step -> Step.read((Map<?, ?>) step))
                .toList();
    }

    private static List<?> list(Map<?, ?> parent, String key) {
        return (List<?>) requireNonNull(parent.get(key));
    }

    private static String text(Map<?, ?> parent, String key) {
        return String.valueOf(parent.get(key));
    }
}
