package io.cairn.connectors.sqlload;

import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.LoadSource;
import io.cairn.connectors.load.Scan;
import io.cairn.core.schema.LogicalType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;

/** The WHERE, ORDER BY and LIMIT of a scan. */
public final class ScanClauses {
    private ScanClauses() {}

    /**
     * The clauses that follow FROM.
     *
     * @param comparable gives the SQL for a cursor that compares as the engine does
     * @param conditions more that the rows must meet
     */
    public static String of(Scan scan, LoadSource source, Function<Column, String> comparable, String... conditions) {
        List<String> where = new ArrayList<>(List.of(conditions));
        Scan.Range range = scan.range();
        if (range == null) {
            return where(where) + limit(scan.limit());
        }
        String cursor = comparable.apply(range.cursor());
        // A float would be compared with the bound as a double, and so miss its own ties.
        boolean filters = range.cursor().type().kind() != Kind.FLOAT32;
        List<String> bounds = new ArrayList<>();
        if (filters && range.from() != null) {
            bounds.add(cursor + " >= " + source.literal(range.from()));
        }
        if (filters && range.to() != null) {
            bounds.add(cursor + " <= " + source.literal(range.to()));
        }
        if (!bounds.isEmpty()) {
            where.add("((" + String.join(" and ", bounds) + ") or " + cursor + " is null)");
        }
        return where(where)
                + (scan.limit().isPresent() ? " order by " + cursor + " is null, " + cursor : "")
                + (filters ? limit(scan.limit()) : "");
    }

    private static String where(List<String> conditions) {
        return conditions.isEmpty() ? "" : " where " + String.join(" and ", conditions);
    }

    private static String limit(OptionalLong limit) {
        return limit.isPresent() && limit.getAsLong() < Long.MAX_VALUE ? " limit " + limit.getAsLong() : "";
    }
}
