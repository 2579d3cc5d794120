package io.cairn.lineage.resolve;

import io.cairn.lineage.IndirectColumn;
import io.cairn.lineage.resolve.Slot.Field;
import io.cairn.lineage.resolve.Slot.Wildcard;
import io.cairn.lineage.tree.Effect;
import io.cairn.lineage.tree.Query;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lines up the columns of a set operation's operands. The first operand names them. */
final class Combiner {
    private final List<Column> columns = new ArrayList<>();
    private final Set<IndirectColumn> indirect;
    private final Relation first;

    Combiner(Relation first) {
        this.first = first;
        this.indirect = new LinkedHashSet<>(first.indirect());
        first.slots().forEach(slot -> columns.add(new Column(slot)));
    }

    void add(Relation operand, Query.Branch branch) {
        indirect.addAll(operand.indirect());
        if (branch.subtracts()) {
            operand.slots().forEach(slot -> Evaluator.shape(indirect, slot.lineage(), IndirectColumn.Use.FILTER));
        } else if (branch.byName()) {
            addByName(operand);
        } else if (!first.isOpen() || linesUp(operand)) {
            List<Lineage> values = linesUp(operand)
                    ? operand.slots().stream().map(Slot::lineage).toList()
                    : operand.spread(columns.size());
            for (int index = 0; index < Math.min(values.size(), columns.size()); index++) {
                columns.get(index).sources.add(values.get(index), Effect.NONE);
            }
        } else {
            addUnderWildcard(operand.slots());
        }
    }

    Relation result() {
        return new Relation(columns.stream().map(Column::toSlot).toList(), indirect, first.lastResort());
    }

    private boolean linesUp(Relation operand) {
        List<Slot> slots = operand.slots();
        return slots.size() == columns.size()
                && IntStream.range(0, slots.size())
                        .allMatch(index -> (slots.get(index) instanceof Field)
                                == columns.get(index).isNamed());
    }

    /** Pairs known columns from both ends, and leaves the rest to the first operand's wildcard. */
    private void addUnderWildcard(List<Slot> slots) {
        Deque<Slot> rest = new ArrayDeque<>(slots);
        int start = 0;
        while (columns.get(start).isNamed()) {
            pair(columns.get(start++), rest.peekFirst(), rest::removeFirst);
        }
        for (int end = columns.size() - 1; columns.get(end).isNamed(); end--) {
            pair(columns.get(end), rest.peekLast(), rest::removeLast);
        }
        rest.forEach(columns.get(start)::absorb);
    }

    private static void pair(Column column, @Nullable Slot slot, Runnable remove) {
        if (slot != null) {
            column.sources.add(slot.lineage(), Effect.NONE);
        }
        if (slot instanceof Field) {
            remove.run();
        }
    }

    private void addByName(Relation operand) {
        Relation rest = operand;
        for (Column column : columns) {
            if (column.head instanceof Field field) {
                Lineage match = Scope.knownOrSupposed(List.of(operand), field.name());
                column.sources.add(match == null ? Lineage.NONE : match, Effect.NONE);
                rest = rest.without(field.name());
            }
        }
        Optional<Column> wildcard =
                columns.stream().filter(column -> !column.isNamed()).findFirst();
        for (Slot slot : rest.slots()) {
            wildcard.ifPresentOrElse(column -> column.absorb(slot), () -> columns.add(new Column(slot)));
        }
    }

    private static final class Column {
        final Slot head;
        final Sources sources = new Sources();
        final List<Field> aligned = new ArrayList<>();

        Column(Slot head) {
            this.head = head;
            absorbOwn();
        }

        boolean isNamed() {
            return head instanceof Field;
        }

        void absorb(Slot slot) {
            if (slot instanceof Wildcard wildcard) {
                sources.add(wildcard.lineage(), Effect.NONE);
                aligned.addAll(wildcard.aligned());
            } else {
                aligned.add((Field) slot);
            }
        }

        Slot toSlot() {
            Lineage lineage = sources.toLineage(null);
            return head instanceof Wildcard wildcard
                    ? new Wildcard(lineage, wildcard.excluded(), aligned)
                    : new Field(((Field) head).name(), lineage);
        }

        private void absorbOwn() {
            if (isNamed()) {
                sources.add(head.lineage(), Effect.NONE);
            } else {
                absorb(head);
            }
        }
    }
}
