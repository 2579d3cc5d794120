package io.cairn.lineage.resolve;

import io.cairn.lineage.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A relation in a FROM clause, under its name.
 *
 * @param names what it answers to, outermost first: its alias, or its table's full name
 * @param table set if it is a table and not a query
 * @param value what its name means as a value, if it is a table function
 */
record Source(
        List<String> names,
        boolean aliased,
        Relation relation,
        @Nullable TableName table,
        @Nullable Lineage value) {
    static Source unnamed(Relation relation) {
        return new Source(List.of(), false, relation, null, null);
    }

    boolean answersTo(List<String> qualifier, boolean exactly) {
        if (names.isEmpty() || (qualifier.size() > 1 && names.size() == 1 && (aliased || table == null))) {
            return false;
        }
        for (int back = 1; back <= Math.min(names.size(), qualifier.size()); back++) {
            String own = names.get(names.size() - back);
            String given = qualifier.get(qualifier.size() - back);
            if (!(exactly ? own.equals(given) : own.equalsIgnoreCase(given))) {
                return false;
            }
        }
        return true;
    }
}
