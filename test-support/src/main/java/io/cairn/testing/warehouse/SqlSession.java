package io.cairn.testing.warehouse;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One session: it turns a vendor's SQL into DuckDB's, checks the grants, and runs it. What both vendors share is here. */
abstract class SqlSession implements AutoCloseable {
    static final String NAME = MaskedSql.NAME;
    static final String STRING = MaskedSql.STRING;

    private static final String CLUSTER_BY = " cluster by ?\\(([^)]*)\\)";
    private static final String CREATE =
            "create (or replace )?((?:secure |materialized |dynamic |external |transient |iceberg |streaming |temporary )*(?:table|view)) (if not exists )?("
                    + NAME + ")(.*)";

    final Account account;
    final String id = Long.toString(ThreadLocalRandom.current().nextLong(1L << 40));

    private final Connection connection;
    private final String tag;
    private final List<String> temporaryTables = new ArrayList<>();
    private List<String> place = List.of("memory", "main");
    private boolean inTransaction;
    private volatile @Nullable Statement running;

    SqlSession(Account account, Connection connection, String tag) {
        this.account = account;
        this.connection = connection;
        this.tag = tag;
        duckDb(Account.script(account.vendor.name().toLowerCase(Locale.ROOT) + "-functions"));
    }

    /** Answers a command that DuckDB has nothing like. */
    abstract Optional<Answer> command(MaskedSql sql);

    /** Rewrites types, functions and clauses. */
    abstract void translate(MaskedSql sql);

    /** DuckDB's SQL for a system view, if the path names one. */
    abstract Optional<String> systemView(List<String> path, MaskedSql sql);

    /** Runs a statement that came through a driver. */
    final synchronized Answer run(String text) {
        account.received.add(text);
        account.lastTag = tag;
        account.before.accept(text);
        if (account.expired) {
            throw new Refusal(Refusal.Kind.EXPIRED, "The token has expired");
        }
        Answer answer = execute(text);
        new AccountRecords(account)
                .log(
                        List.of(new AccountRecords.Logged(
                                text, account.now(), place, StandIn.USER, false, Duration.ZERO)),
                        id,
                        tag);
        account.after.accept(text);
        return answer;
    }

    final Answer execute(String text) {
        MaskedSql sql = new MaskedSql(text, account.vendor);
        if (inTransaction && sql.matching("(create|alter|drop|comment) .*").isPresent()) {
            // DDL commits the open transaction.
            execute("commit");
        }
        return command(sql).or(() -> common(sql, text)).orElseGet(() -> translated(sql));
    }

    private Optional<Answer> common(MaskedSql sql, String text) {
        String database = "(?:database|catalog) (" + MaskedSql.PART + ")";
        return sql.matching("create " + database)
                .map(match -> {
                    account.metadata.changed();
                    return duckDb(sql.inDuckDb("attach ':memory:' as " + match.group(1) + "; create schema "
                            + match.group(1) + "." + sql.name(account.vendor.defaultSchema)));
                })
                .or(() -> sql.matching("use " + database)
                        .map(match -> use(sql, List.of(sql.content(match.group(1)), account.vendor.defaultSchema))))
                .or(() -> sql.matching("use schema (" + NAME + ")")
                        .map(match -> use(sql, resolve(sql.parts(match.group(1)), 2))))
                .or(() -> sql.matching("(begin|commit|rollback)( transaction)?")
                        .map(match -> transaction(match.group(1))))
                .or(() -> sql.matching("alter table (" + NAME + ")" + CLUSTER_BY)
                        .map(match -> {
                            account.metadata.clustered(
                                    resolve(sql.parts(match.group(1)), 3), sql.inDuckDb(match.group(2)));
                            return Answer.DONE;
                        }))
                .or(() -> sql.matching("insert overwrite (?:into |table )?(" + NAME + ")(.*)")
                        .map(match -> atomically(() -> {
                            duckDb(sql.inDuckDb("delete from " + match.group(1)));
                            sql.set("insert into " + match.group(1) + match.group(2));
                            return translated(sql);
                        })))
                .or(() -> sql.matching(CREATE).map(match -> create(sql, match, text)));
    }

    private Answer use(MaskedSql sql, List<String> path) {
        requireVisible(path.subList(0, 1));
        duckDb(sql.inDuckDb("use " + sql.name(path.get(0)) + "." + sql.name(path.get(1))));
        place = path;
        return Answer.DONE;
    }

    private Answer transaction(String word) {
        boolean begins = word.equalsIgnoreCase("begin");
        if (begins != inTransaction) {
            inTransaction = begins;
            duckDb(word);
            account.metadata.changed();
        }
        return Answer.DONE;
    }

    private Answer atomically(Supplier<Answer> work) {
        if (inTransaction) {
            return work.get();
        }
        transaction("begin");
        try {
            Answer answer = work.get();
            transaction("commit");
            return answer;
        } finally {
            transaction("rollback");
        }
    }

    /** The kinds that DuckDB lacks become plain tables and views, and are remembered for the system views. */
    private Answer create(MaskedSql sql, MatchResult match, String text) {
        String kind = match.group(2).toUpperCase(Locale.ROOT);
        List<String> path = resolve(sql.parts(match.group(4)), 3);
        boolean existed = match.group(3) != null && exists(sql, path);
        String clustering = sql.matching(".*" + CLUSTER_BY + ".*")
                .map(found -> sql.inDuckDb(found.group(1)))
                .orElse("");
        sql.set("create " + Objects.toString(match.group(1), "")
                + (kind.endsWith("VIEW") || kind.startsWith("DYNAMIC") ? "view " : "table ")
                + Objects.toString(match.group(3), "") + match.group(4) + match.group(5));
        sql.replace(
                CLUSTER_BY
                        + "| (target_lag|warehouse) ?= ?\\S+| location ?=? ?\\S+| tblproperties ?\\([^)]*\\)| using delta",
                "");
        translated(sql);
        if (!existed) {
            account.metadata.created(
                    path,
                    text.matches("(?is).*\\) location .*") ? "EXTERNAL TABLE" : kind,
                    text.replaceFirst("^/\\*.*?\\*/ ", ""),
                    clustering);
        }
        if (kind.startsWith("TEMPORARY")) {
            temporaryTables.add(sql.inDuckDb(match.group(4)));
        }
        return Answer.DONE;
    }

    private boolean exists(MaskedSql sql, List<String> path) {
        return !duckDb(sql.inDuckDb("select 1 from duckdb_tables() where [database_name, schema_name, table_name] = ["
                        + path.stream().map(sql::string).collect(Collectors.joining(", ")) + "]"))
                .rows()
                .isEmpty();
    }

    final Answer translated(MaskedSql sql) {
        boolean metadata =
                sql.matching(".*information_schema\\.(tables|columns)\\b.*").isPresent();
        sql.replace(
                "(?<![\\w.»])" + MaskedSql.PART + "\\." + MaskedSql.PART + "\\." + MaskedSql.PART,
                match -> table(sql, match.group()));
        sql.replace("current_timestamp\\(\\)", "standin.main.clock()");
        translate(sql);
        Answer answer = duckDb(sql.inDuckDb());
        if (metadata && answer.rows().size() > account.mostMetadataRows) {
            throw new Refusal(
                    Refusal.Kind.TOO_MUCH_DATA,
                    "Information schema query returned too much data. Please repeat query with more selective predicates.");
        }
        if (answer.kind() != Answer.Kind.QUERY) {
            account.metadata.changed();
            sql.matching("(?:insert into|update|delete from|merge into|truncate table|alter table) (" + NAME + ").*")
                    .ifPresent(match -> account.metadata.written(resolve(sql.parts(match.group(1)), 3)));
        }
        return answer;
    }

    private String table(MaskedSql sql, String name) {
        List<String> path = sql.parts(name);
        requireVisible(path);
        if (account.unreadable.stream().anyMatch(Metadata.key(path)::startsWith)) {
            throw new Refusal(Refusal.Kind.DENIED, "Insufficient privileges to operate on " + path);
        }
        Optional<String> view = systemView(path, sql);
        if (path.get(2).toLowerCase(Locale.ROOT).endsWith("history")) {
            account.writeHistory();
        } else if (view.isPresent()) {
            account.metadata.refresh();
        }
        return view.orElse(name);
    }

    /** Answers SHOW or DESCRIBE from a view in {@code standin.listing}, whose first columns say what each row lies in. */
    final Answer listing(MaskedSql sql, String view, List<String> within, String rest) {
        requireVisible(within);
        account.metadata.refresh();
        String key = sql.string(within.isEmpty() ? "" : Metadata.key(within));
        if (duckDb(sql.inDuckDb("select 1 from standin.places where key = " + key))
                .rows()
                .isEmpty()) {
            throw new Refusal(Refusal.Kind.MISSING, "Object does not exist, or operation cannot be performed.");
        }
        return duckDb(sql.inDuckDb("select * exclude (_key) from standin.listing." + view + " where starts_with(_key, "
                        + key + ") " + rest))
                .as(Answer.Kind.LISTING);
    }

    final void requireVisible(List<String> path) {
        if (!path.isEmpty() && account.metadata.isHidden(path)) {
            throw new Refusal(
                    account.vendor == Vendor.SNOWFLAKE ? Refusal.Kind.MISSING : Refusal.Kind.DENIED,
                    path + " does not exist or not authorized.");
        }
    }

    /** Completes a name from the session's database and schema. */
    final List<String> resolve(List<String> name, int parts) {
        return Stream.concat(place.stream().limit(Math.max(0, parts - name.size())), name.stream())
                .toList();
    }

    final Answer duckDb(String sql) {
        try (Statement statement = connection.createStatement()) {
            running = statement;
            return Answer.of(statement, statement.execute(sql));
        } catch (SQLException e) {
            throw Refusal.of(e);
        }
    }

    final void cancel() {
        try {
            Statement statement = running;
            if (statement != null) {
                statement.cancel();
            }
        } catch (SQLException e) {
            // It has ended.
        }
    }

    @Override
    public void close() {
        cancel();
        try (connection) {
            transaction("rollback");
            temporaryTables.forEach(table -> duckDb("drop table if exists " + table));
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
