package io.cairn.connectors.postgresql;

import io.cairn.connectors.contents.DatasetContents;
import io.cairn.connectors.contents.ProfileDialect;
import io.cairn.connectors.contents.SqlContents;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.DatasetDefinition;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one PostgreSQL relation.
 *
 * <p>The statistics counters lag behind commits, so they cannot prove that a table is unchanged. Two things can: the
 * server's snapshot, which stays the same until any writing transaction ends; and the place and the writing
 * transaction of every row, which the count reads on its way.
 */
final class PostgresContents implements SqlContents {
    private static final ProfileDialect DIALECT = new PostgresDialect();

    /** The definition covers what changes values without writing a row: enum labels, defaults, a restored server. */
    private static final String FACTS = """
            with recursive tree as (
                select cast(to_regclass(?) as oid) as oid
                union select inhrelid from pg_inherits join tree on inhparent = tree.oid)
            select bool_and(relispopulated),
                   bool_and(relkind in ('r', 'p', 'm')),
                   bool_or(relrowsecurity),
                   cast(txid_current_snapshot() as text),
                   md5(concat_ws(' ', extract(epoch from pg_postmaster_start_time()),
                       string_agg(oid || ':' || relfilenode, ' ' order by oid),
                       (select sum(xmin::text::int8) from pg_enum),
                       (select sum(xmin::text::int8) from pg_attribute where attrelid in (select oid from tree))))
            from tree join pg_class using (oid)
            having count(*) > 0
            """;

    private record Facts(boolean populated, boolean stored, boolean rowSecurity, String snapshot, String definition) {
        boolean showsEveryChange() {
            return stored && !rowSecurity;
        }
    }

    private final ContentsConnections connections;
    private final String database;
    private final String table;
    private final Facts facts;

    private PostgresContents(ContentsConnections connections, String database, String table, Facts facts) {
        this.connections = connections;
        this.database = database;
        this.table = table;
        this.facts = facts;
    }

    /** Empty for a materialized view that has never been filled, and for logged SQL, which may quote any value. */
    static Optional<DatasetContents> of(ContentsConnections connections, DatasetDefinition dataset) {
        if (dataset.path().get(2).equals(StatementStatistics.NAME)) {
            return Optional.empty();
        }
        String database = dataset.path().get(0);
        String table = DIALECT.path(dataset.path().subList(1, dataset.path().size()));
        List<Facts> found = new ArrayList<>();
        connections.inTransaction(
                database,
                queries -> found.addAll(queries.list(
                        FACTS,
                        row -> new Facts(
                                row.getBoolean(1),
                                row.getBoolean(2),
                                row.getBoolean(3),
                                row.getString(4),
                                row.getString(5)),
                        table)));
        if (found.isEmpty()) {
            throw new CairnException(ErrorCode.SOURCE_NOT_FOUND, "It no longer exists. Crawl again.");
        }
        return found.get(0).populated()
                ? Optional.of(new PostgresContents(connections, database, table, found.get(0)))
                : Optional.empty();
    }

    @Override
    public ProfileDialect dialect() {
        return DIALECT;
    }

    @Override
    public String table() {
        return table;
    }

    @Override
    public String sampledTable(String percent, boolean byBlocks) {
        return facts.stored()
                ? table + " tablesample " + (byBlocks ? "system" : "bernoulli") + " (" + percent + ") repeatable (1)"
                : table + " where random() * 100 < " + percent;
    }

    @Override
    public Optional<String> version() {
        return facts.showsEveryChange() ? Optional.of(facts.definition() + facts.snapshot()) : Optional.empty();
    }

    @Override
    public Optional<String> fingerprint() {
        String rows = "sum(hashtidextended(ctid, (tableoid::int8 << 32) | xmin::text::int8))";
        return facts.showsEveryChange()
                ? Optional.of("concat('" + facts.definition() + "', " + rows + ")")
                : Optional.empty();
    }

    @Override
    public void query(String sql, Duration limit, Consumer<List<@Nullable String>> rows) {
        connections.inTransaction(database, queries -> {
            // A profile has several sorts and hashes for each column, and every one of them may take work_mem.
            queries.execute("select set_config('work_mem', '2MB', true), set_config('lock_timeout', '5s', true)");
            if (!facts.showsEveryChange()) {
                // The functions behind a view or a policy often leave their tables' schema unsaid.
                Transactions.printNames(queries, Transactions.FAMILIAR_NAMES);
            }
            queries.timed(sql, limit, rows);
        });
    }
}
