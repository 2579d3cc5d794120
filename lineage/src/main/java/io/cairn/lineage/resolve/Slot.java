package io.cairn.lineage.resolve;

import io.cairn.lineage.ColumnName;
import io.cairn.lineage.tree.Effect;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One column of a relation, or a run of columns whose names are not known. */
sealed interface Slot {
    Lineage lineage();

    record Field(String name, Lineage lineage) implements Slot {}

    /**
     * Unknown columns.
     *
     * @param lineage the wildcards of tables, or the sources of a value whose fields these are
     * @param excluded names that it is known not to hold, in lower case
     * @param aligned named columns that a set operation put under it
     */
    record Wildcard(Lineage lineage, Set<String> excluded, List<Field> aligned) implements Slot {
        static Wildcard of(Lineage lineage) {
            return new Wildcard(lineage, Set.of(), List.of());
        }

        boolean mayHold(String name) {
            return excluded.isEmpty() || !excluded.contains(Relation.key(name));
        }

        /** Whether these are a table's columns, rather than the fields of a value. */
        boolean coversTable() {
            return lineage.sources().keySet().stream().anyMatch(ColumnName::isWildcard);
        }

        Wildcard without(String name) {
            Set<String> more = new HashSet<>(excluded);
            more.add(Relation.key(name));
            return new Wildcard(lineage, more, aligned);
        }

        /** The column of this name, supposing that it is here. */
        Lineage named(String name) {
            Sources sources = new Sources();
            lineage.sources().forEach((column, trace) -> {
                boolean isTableColumn = column.isWildcard() && trace.effect() == Effect.NONE;
                sources.add(isTableColumn ? new ColumnName(column.table(), name) : column, trace);
            });
            sources.add(new Lineage(Map.of(), lineage.ambiguous(), lineage.role(), lineage.span()), Effect.NONE);
            for (Field field : aligned) {
                if (field.name().equalsIgnoreCase(name)) {
                    sources.add(field.lineage(), Effect.NONE);
                }
            }
            return sources.toLineage(null);
        }

        /** All that it covers, as one value. */
        Lineage whole() {
            List<Lineage> all = new ArrayList<>(List.of(lineage));
            aligned.forEach(field -> all.add(field.lineage()));
            return Lineage.union(all);
        }
    }
}
