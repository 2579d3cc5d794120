package io.cairn.lineage.resolve;

import io.cairn.lineage.ColumnName;
import io.cairn.lineage.TableName;
import io.cairn.lineage.TableSchema;
import io.cairn.lineage.resolve.Slot.Field;
import io.cairn.lineage.resolve.Slot.Wildcard;
import io.cairn.lineage.text.Feature;
import io.cairn.lineage.text.Problem;
import io.cairn.lineage.tree.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Matches a query's columns to those of the table that it is written to. */
final class WriteResolver {
    private final Resolver resolver;
    private final Query.Write write;

    WriteResolver(Resolver resolver, Query.Write write) {
        this.resolver = resolver;
        this.write = write;
    }

    /** Records the write, and returns the rows under the target's column names. */
    Relation resolve(Scope scope) {
        Relation rows = resolver.query(write.source(), scope);
        boolean mayBeCommonTable = write.table().parts().size() == 1
                && resolver.has(Feature.UPDATABLE_COMMON_TABLES)
                && !write.mode().creates();
        Relation commonTable =
                mayBeCommonTable ? scope.commonTable(resolver.key(write.table().simpleName())) : null;
        if (commonTable != null) {
            return writeThrough(commonTable, rows.renamed(write.columns()));
        }
        KnownTable table = resolver.findings.lookUp(write.table(), purpose());
        List<String> known = table.schema().columns().orElse(List.of());
        Relation written = respelled(match(rows, known), known);
        if (write.mode().creates()) {
            boolean exists = write.mode() == Query.Mode.CREATE_IF_ABSENT && !known.isEmpty();
            resolver.findings.created =
                    exists ? table : new KnownTable(schemaOf(table.name(), written), table.temporary());
        }
        resolver.findings.write(table.name(), written);
        return written;
    }

    /** A change to a CTE reaches the table whose columns it copies. */
    private Relation writeThrough(Relation commonTable, Relation rows) {
        List<Slot> slots = new ArrayList<>();
        Optional<ColumnName> reached = commonTable.slots().stream()
                .flatMap(slot -> slot.lineage().copiedColumn().stream())
                .findFirst();
        for (Slot slot : rows.slots()) {
            Lineage behind =
                    slot instanceof Field field ? Scope.knownOrSupposed(List.of(commonTable), field.name()) : null;
            Optional<ColumnName> column = behind == null ? Optional.empty() : behind.copiedColumn();
            if (column.isPresent()) {
                reached = column;
                slots.add(new Field(column.get().column(), slot.lineage()));
            }
        }
        Relation written = rows.with(slots);
        reached.ifPresentOrElse(
                column -> resolver.findings.write(column.table(), written),
                () -> resolver.findings.report(Problem.STATEMENT_SYNTAX));
        return written;
    }

    private Lookup.Purpose purpose() {
        if (write.mode() == Query.Mode.CREATE_TEMPORARY) {
            return Lookup.Purpose.CREATE_TEMPORARY;
        }
        return write.mode().creates() ? Lookup.Purpose.CREATE : Lookup.Purpose.USE;
    }

    private Relation match(Relation rows, List<String> known) {
        if (!write.columns().isEmpty()) {
            return rows.renamed(withoutConstants(write.columns()));
        }
        if (known.isEmpty() || write.mode().creates() || write.mode() == Query.Mode.BY_NAME) {
            return rows;
        }
        if (write.mode() == Query.Mode.BY_POSITION) {
            List<String> names = withoutConstants(known);
            Relation renamed = rows.renamed(names);
            return renamed.with(renamed.slots()
                    .subList(0, Math.min(names.size(), renamed.slots().size())));
        }
        List<Slot> matching = new ArrayList<>();
        for (String name : known) {
            Lineage value = Scope.knownOrSupposed(List.of(rows), name);
            if (value != null) {
                resolver.findings.read(value);
                matching.add(new Field(name, value));
            }
        }
        return rows.with(matching);
    }

    private List<String> withoutConstants(List<String> names) {
        return names.stream()
                .filter(name -> write.constantColumns().stream().noneMatch(name::equalsIgnoreCase))
                .toList();
    }

    private static Relation respelled(Relation rows, List<String> known) {
        if (known.isEmpty()) {
            return rows;
        }
        Set<String> exact = new HashSet<>(known);
        Map<String, String> spellings = new HashMap<>();
        known.forEach(name -> spellings.putIfAbsent(Relation.key(name), name));
        List<Slot> slots = new ArrayList<>(rows.slots());
        slots.replaceAll(slot -> slot instanceof Field field && !exact.contains(field.name())
                ? new Field(spellings.getOrDefault(Relation.key(field.name()), field.name()), field.lineage())
                : slot);
        return rows.with(slots);
    }

    private static TableSchema schemaOf(TableName name, Relation columns) {
        if (columns.slots().isEmpty() || columns.slots().stream().anyMatch(Wildcard.class::isInstance)) {
            return TableSchema.withUnknownColumns(name);
        }
        return TableSchema.of(
                name,
                columns.slots().stream().map(slot -> ((Field) slot).name()).toList());
    }
}
