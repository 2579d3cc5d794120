package io.cairn.services;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.pipelines.resources.ResourceFile;
import io.cairn.pipelines.runs.Progress;
import io.cairn.pipelines.runs.Run;
import io.cairn.testing.TestDatabase;
import io.cairn.testing.TestPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** The base of tests that apply resources to a fresh home. */
abstract class Applying extends Crawling {
    void apply(String... documents) {
        cairn.applier()
                .apply(List.of(ResourceFile.of("test.yaml", String.join("\n---\n", documents))), false, null)
                .orThrow();
    }

    static String metadata(String name, String mode, String address, String more) {
        return "{name: %s, version: v1alpha, type: nilus, spec: {type: metadata, mode: %s, compute: local, source: {address: '%s'}, %s}}"
                .formatted(name, mode, address, more);
    }

    static String depot(String name, TestDatabase database, String more) {
        return """
                {name: %1$s-login, version: v2alpha, type: secret, secret: {data: {username: %2$s, password: %3$s}}}
                ---
                {name: %1$s, version: v2alpha, type: depot, spec: {type: postgresql, spec: {host: %4$s, port: %5$d, database: %6$s},
                 secrets: [{id: %1$s-login, purpose: rw}], %7$s}}""".formatted(
                        name,
                        TestPostgres.USER,
                        TestPostgres.PASSWORD,
                        database.server().host(),
                        database.server().port(),
                        database.name(),
                        more);
    }

    Run run(String pipeline) {
        return cairn.queue().runNow(cairn.pipelines().get(pipeline), false, Progress.IGNORED);
    }

    List<Run> runsOf(String pipeline) {
        return cairn.runs().page(cairn.pipelines().get(pipeline).id(), null, 1_000).items().stream()
                .sorted(Comparator.comparing(Run::id))
                .toList();
    }

    void reopen(String settings) throws IOException {
        cairn.close();
        Files.writeString(cairn.home().settingsFile(), settings);
        openHome();
    }

    static List<String> query(TestDatabase database, String sql) {
        try (java.sql.Connection connection = database.connect();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    static void until(BooleanSupplier condition) {
        Instant deadline = Instant.now().plusSeconds(120);
        while (!condition.getAsBoolean()) {
            assertThat(Instant.now()).as("the wait").isBefore(deadline);
            LockSupport.parkNanos(50_000_000);
        }
    }
}
