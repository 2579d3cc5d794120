package io.cairn.connectors.postgresql;

import io.cairn.connectors.jdbc.Queries;
import io.cairn.core.CairnException;
import io.cairn.core.schema.DatasetDefinition;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The SQL that the server prints for views, partition keys, defaults and generated columns.
 *
 * <p>Printing looks past the transaction's snapshot, so it fails for what has just been dropped, and all of it but
 * defaults waits for locks. A query that fails is therefore split until the relations at fault stand alone.
 */
final class Expressions {
    /** Locks are held to the end of a batch, and the server has room for only some thousands over all sessions. */
    private static final int LOCKING_BATCH = 500;

    /** Less than the usual deadlock_timeout, so that the crawl gives way before a migration is picked as victim. */
    private static final int FIRST_WAIT_MILLIS = 500;

    private static final int LATER_WAIT_MILLIS = 5;
    /** Stands in the place of a column's number for what belongs to the whole relation. */
    private static final int WHOLE = 0;

    private static final Printer VIEWS = new Printer(
            "select oid, 0, pg_get_viewdef(oid, true) from unnest(?::oid[]) oid",
            Transactions.QUALIFIED_NAMES,
            LOCKING_BATCH);

    private static final Printer PARTITION_KEYS = new Printer(
            "select oid, 0, pg_catalog.pg_get_partkeydef(oid) from pg_catalog.unnest(?::oid[]) oid",
            Transactions.FAMILIAR_NAMES,
            LOCKING_BATCH);

    /** A default names no column, so it can be printed without its table, and so without a lock. */
    private static final Printer DEFAULTS =
            new Printer(columnExpressions("0::oid", "="), Transactions.FAMILIAR_NAMES, Integer.MAX_VALUE);

    private static final Printer GENERATED =
            new Printer(columnExpressions("adrelid", "<>"), Transactions.FAMILIAR_NAMES, LOCKING_BATCH);

    private static final String TABLES_WITH_GENERATED_COLUMNS = """
            select adrelid from pg_attrdef
            where (select attgenerated from pg_attribute where attrelid = adrelid and attnum = adnum) <> ''
            """;

    /** A query from an array of oids to rows of oid, column number and text. */
    private record Printer(String sql, String searchPath, int batchSize) {}

    private final Queries queries;
    private final Map<Long, String> texts = new HashMap<>();
    private final Map<Long, CairnException> failures = new HashMap<>();

    private Expressions(Queries queries) {
        this.queries = queries;
    }

    private static String columnExpressions(String table, String generatedComparison) {
        return """
                select adrelid, adnum, pg_catalog.pg_get_expr(adbin, %s, true)
                from pg_catalog.unnest(?::oid[]) wanted,
                     lateral (select * from pg_attrdef where adrelid = wanted offset 0) expression
                where (select attgenerated from pg_attribute where attrelid = adrelid and attnum = adnum) %s ''
                """.formatted(table, generatedComparison);
    }

    static Expressions read(Queries queries, List<Relation> relations) throws SQLException {
        Set<Long> generating = new HashSet<>(queries.list(TABLES_WITH_GENERATED_COLUMNS, row -> row.getLong(1)));
        Expressions expressions = new Expressions(queries);
        queries.execute("savepoint printing");
        expressions.printAll(VIEWS, relations, Relation::hasQuery);
        expressions.printAll(PARTITION_KEYS, relations, Relation::isPartitioned);
        expressions.printAll(DEFAULTS, relations, relation -> true);
        expressions.printAll(GENERATED, relations, relation -> generating.contains(relation.oid()));
        return expressions;
    }

    private void printAll(Printer printer, List<Relation> relations, Predicate<Relation> applies) throws SQLException {
        List<Relation> rest = relations.stream().filter(applies).toList();
        while (!rest.isEmpty()) {
            int size = Math.min(printer.batchSize(), rest.size());
            print(printer, rest.subList(0, size), FIRST_WAIT_MILLIS);
            rest = rest.subList(size, rest.size());
        }
    }

    private void print(Printer printer, List<Relation> batch, int waitMillis) throws SQLException {
        SQLException failure = attempt(printer, batch, waitMillis);
        if (failure == null) {
            return;
        }
        if (batch.size() == 1) {
            failures.put(batch.get(0).oid(), Failures.printing(failure));
        } else {
            print(printer, batch.subList(0, batch.size() / 2), LATER_WAIT_MILLIS);
            print(printer, batch.subList(batch.size() / 2, batch.size()), LATER_WAIT_MILLIS);
        }
    }

    private @Nullable SQLException attempt(Printer printer, List<Relation> batch, int waitMillis) throws SQLException {
        SQLException failure = null;
        Transactions.printNames(queries, printer.searchPath());
        queries.execute("set local lock_timeout = " + waitMillis);
        try {
            queries.forEach(printer.sql(), this::keep, Relation.oids(batch));
        } catch (SQLException e) {
            if (!Failures.concernsOneTable(e)) {
                throw e;
            }
            failure = e;
        }
        // This gives up the locks and the two settings, and keeps the snapshot.
        queries.execute("rollback to savepoint printing");
        return failure;
    }

    private void keep(ResultSet row) throws SQLException {
        String text = row.getString(3);
        if (text == null) {
            failures.put(row.getLong(1), Failures.changedMeanwhile("the server no longer has it"));
        } else {
            texts.put(key(row.getLong(1), row.getInt(2)), text.strip());
        }
    }

    /** A table has at most 1,600 columns. */
    private static long key(long oid, int column) {
        return oid * 2003 + column;
    }

    void addTo(Relation relation, DatasetDefinition.Builder dataset) {
        String text = texts.get(key(relation.oid(), WHOLE));
        if (text != null && relation.isPartitioned()) {
            dataset.property("partition key", text);
        } else {
            dataset.viewSql(text);
        }
    }

    /** A column's default, or the expression that generates it. */
    @Nullable
    String ofColumn(Relation relation, int column) {
        return texts.get(key(relation.oid(), column));
    }

    @Nullable
    CairnException failure(Relation relation) {
        return failures.get(relation.oid());
    }
}
