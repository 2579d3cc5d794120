package io.cairn.testing.warehouse;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** Writes what an account records of other users' work. Each record shows only after its vendor's lag. */
public final class AccountRecords {
    /**
     * A statement that somebody ran.
     *
     * @param place the database and schema of its session
     * @param late how much longer than usual it takes to show
     */
    public record Logged(String sql, Instant ended, List<String> place, String user, boolean failed, Duration late) {
        public static Logged of(String sql, Instant ended, List<String> place) {
            return new Logged(sql, ended, place, "ETL", false, Duration.ZERO);
        }

        public Logged asFailed() {
            return new Logged(sql, ended, place, user, true, late);
        }

        public Logged lateBy(Duration time) {
            return new Logged(sql, ended, place, user, failed, time);
        }
    }

    private final Account account;

    AccountRecords(Account account) {
        this.account = account;
    }

    /** Returns the id of the last. */
    public String log(List<Logged> statements) {
        return log(statements, "1", "");
    }

    String log(List<Logged> statements, String session, String tag) {
        List<List<String>> rows = statements.stream()
                .map(logged -> List.of(
                        UUID.randomUUID().toString(),
                        logged.sql(),
                        millis(logged.ended()),
                        millis(logged.ended().plus(logged.late())),
                        logged.user(),
                        session,
                        logged.place().get(0),
                        logged.place().get(1),
                        Boolean.toString(logged.failed()),
                        tag))
                .toList();
        account.unwritten.addAll(rows);
        return rows.get(rows.size() - 1).get(0);
    }

    /** Records that a statement copied one column into another. Each is a database, schema, table and column. */
    public void flow(String statementId, Instant time, List<String> from, List<String> to) {
        account.append(
                "flows",
                List.of(Stream.of(List.of(statementId, millis(time)), from, to)
                        .flatMap(List::stream)
                        .toList()));
    }

    /** Tags a database, schema, table or column, as of a day ago. */
    public void tag(List<String> path, String name, String value) {
        List<String> row = new ArrayList<>(path);
        row.addAll(Collections.nCopies(4 - path.size(), ""));
        row.addAll(List.of(name, value));
        account.append("tagged", List.of(row));
    }

    public void removeTags() {
        account.administer("delete from standin.tagged");
    }

    /** Shows the text of other users' statements as redacted, or in full again. */
    public void redact(boolean redacted) {
        account.administer("update standin.settings set redacted = " + redacted);
    }

    private static String millis(Instant time) {
        return Long.toString(time.toEpochMilli());
    }
}
