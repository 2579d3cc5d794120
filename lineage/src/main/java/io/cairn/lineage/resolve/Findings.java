package io.cairn.lineage.resolve;

import io.cairn.lineage.AmbiguousColumn;
import io.cairn.lineage.ColumnName;
import io.cairn.lineage.IndirectColumn;
import io.cairn.lineage.JoinPair;
import io.cairn.lineage.Rename;
import io.cairn.lineage.TableName;
import io.cairn.lineage.resolve.Resolution.Column;
import io.cairn.lineage.resolve.Resolution.Output;
import io.cairn.lineage.resolve.Slot.Field;
import io.cairn.lineage.resolve.Slot.Wildcard;
import io.cairn.lineage.text.Problem;
import io.cairn.lineage.text.Unreadable;
import io.cairn.lineage.tree.Effect;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What resolving one statement has found so far. */
final class Findings {
    /** Stars over CTEs can double the columns at each step. This many is some seconds of work. */
    private static final long MAX_WORK = 20_000_000;

    final Set<TableName> reads = new LinkedHashSet<>();
    final List<Rename> renames = new ArrayList<>();
    final List<TableName> dropped = new ArrayList<>();

    @Nullable
    KnownTable created;

    @Nullable
    TableName altered;

    private final Function<Lookup, KnownTable> tables;
    private final Map<Lookup, KnownTable> answers = new LinkedHashMap<>();
    private final Map<TableName, List<Relation>> writes = new LinkedHashMap<>();
    private final Set<ColumnName> columnsRead = new LinkedHashSet<>();
    private final Set<AmbiguousColumn> ambiguous = new LinkedHashSet<>();
    private final Set<JoinPair> joins = new LinkedHashSet<>();
    private @Nullable Problem problem;
    private long work;

    Findings(Function<Lookup, KnownTable> tables) {
        this.tables = tables;
    }

    KnownTable lookUp(TableName written, Lookup.Purpose purpose) {
        return answers.computeIfAbsent(new Lookup(written, purpose), tables);
    }

    void read(Lineage value) {
        spend(1 + value.sources().size());
        columnsRead.addAll(value.sources().keySet());
        ambiguous.addAll(value.ambiguous());
    }

    /** Notes an equality. Columns of one table are a join only if they are known to come from two references. */
    void join(Lineage left, Lineage right, boolean twoReferences) {
        spend((long) left.sources().size() * right.sources().size());
        for (ColumnName first : copied(left)) {
            for (ColumnName second : copied(right)) {
                if (twoReferences || !first.table().equals(second.table())) {
                    boolean inOrder = first.toString().compareTo(second.toString()) <= 0;
                    joins.add(inOrder ? new JoinPair(first, second) : new JoinPair(second, first));
                }
            }
        }
    }

    void write(TableName table, Relation rows) {
        writes.computeIfAbsent(table, unused -> new ArrayList<>()).add(rows);
    }

    void report(Problem found) {
        problem = problem == null ? found : problem;
    }

    void spend(long amount) {
        work += amount;
        if (work > MAX_WORK) {
            throw new Unreadable(Problem.TOO_COMPLEX);
        }
    }

    Resolution finish(@Nullable Relation result) {
        List<Output> outputs = new ArrayList<>();
        writes.forEach((table, rows) -> outputs.add(output(table, rows)));
        if (result != null) {
            outputs.add(output(null, List.of(result)));
        }
        Set<TableName> temporary = new LinkedHashSet<>();
        answers.values().stream().filter(KnownTable::temporary).forEach(table -> temporary.add(table.name()));
        return new Resolution(
                List.copyOf(answers.keySet()),
                List.copyOf(answers.values()),
                List.copyOf(reads),
                List.copyOf(writes.keySet()),
                List.copyOf(outputs),
                Collections.unmodifiableSet(temporary),
                List.copyOf(columnsRead),
                List.copyOf(joins),
                List.copyOf(ambiguous),
                new Resolution.Changes(created, altered, List.copyOf(renames), List.copyOf(dropped)),
                problem);
    }

    /**
     * Several writes to one table, as by the branches of a MERGE, are merged by column name. Namesakes within one
     * write stay apart: SQLite and DuckDB give a view a column for each.
     */
    private static Output output(@Nullable TableName table, List<Relation> writes) {
        List<Column> columns = new ArrayList<>();
        Map<String, Integer> positions = new HashMap<>();
        Set<IndirectColumn> indirect = new LinkedHashSet<>();
        for (Relation rows : writes) {
            indirect.addAll(rows.indirect());
            int firstOfThisWrite = columns.size();
            for (Slot slot : rows.slots()) {
                Column column = slot instanceof Field field
                        ? new Column(field.name(), field.lineage())
                        : new Column(ColumnName.WILDCARD, ((Wildcard) slot).whole());
                Integer earlier = table == null ? null : positions.putIfAbsent(column.name(), columns.size());
                if (earlier == null || (earlier >= firstOfThisWrite && slot instanceof Field)) {
                    columns.add(column);
                } else {
                    columns.set(
                            earlier,
                            new Column(
                                    column.name(),
                                    Lineage.union(List.of(columns.get(earlier).lineage(), column.lineage()))));
                }
            }
        }
        return new Output(table, List.copyOf(columns), List.copyOf(indirect));
    }

    private static List<ColumnName> copied(Lineage value) {
        List<ColumnName> columns = new ArrayList<>(1);
        value.sources().forEach((column, trace) -> {
            if (trace.effect() == Effect.NONE && !column.isWildcard()) {
                columns.add(column);
            }
        });
        return columns;
    }
}
