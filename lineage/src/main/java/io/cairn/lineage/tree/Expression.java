package io.cairn.lineage.tree;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A value computed for each row. */
public sealed interface Expression {
    Expression CONSTANT = new Operation(Effect.TRANSFORM, List.of());

    /** A dotted name. Which parts are the table, the column and its fields is settled against the scope. */
    record Column(List<String> path) implements Expression {
        public static Column named(String name) {
            return new Column(List.of(name));
        }

        public String lastName() {
            return path.get(path.size() - 1);
        }
    }

    /** What stands before the dot in {@code x.f(y)}: a column if one is known by that name, else a schema. */
    record Receiver(Column column) implements Expression {}

    /** A call or an operator. The name is a function's, in lower case. */
    record Operation(
            Effect effect,
            List<Expression> operands,
            @Nullable String name) implements Expression {
        public Operation(Effect effect, List<Expression> operands) {
            this(effect, operands, null);
        }
    }

    record Equality(Expression left, Expression right) implements Expression {}

    /** The value of one of a query's columns, or of all. */
    record Subquery(Query query, int column) implements Expression {
        public static final int ALL_COLUMNS = -1;
    }

    record Exists(Query query) implements Expression {}

    record Lambda(List<String> parameters, Expression body) implements Expression {}

    /** The keys of a window that the WINDOW clause defines. */
    record NamedWindow(String name) implements Expression {}

    /** A select item named by its place from 1, in GROUP BY or ORDER BY. */
    record Ordinal(int place) implements Expression {}

    /** The ALL of GROUP BY ALL or ORDER BY ALL. */
    record AllItems() implements Expression {}

    /** Every field of a value: {@code f(x).*}. */
    record Fields(Expression value) implements Expression {}

    /** {@code *} or {@code t.*} with its modifiers. The filter keeps the columns whose names it accepts. */
    record Star(
            List<String> qualifier,
            List<Column> excluded,
            List<SelectItem> replaced,
            Map<String, String> renamed,
            @Nullable Predicate<String> filter)
            implements Expression {
        public static Star of(List<String> qualifier) {
            return new Star(qualifier, List.of(), List.of(), Map.of(), null);
        }
    }
}
