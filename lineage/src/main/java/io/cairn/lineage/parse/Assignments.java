package io.cairn.lineage.parse;

import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Span;
import io.cairn.lineage.text.Token;
import io.cairn.lineage.text.Unreadable;
import io.cairn.lineage.tree.Effect;
import io.cairn.lineage.tree.Expression;
import io.cairn.lineage.tree.Query;
import io.cairn.lineage.tree.SelectItem;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a SET list. */
final class Assignments {
    private Assignments() {}

    /** A value, and the dotted name that it is assigned to. */
    record Assignment(List<String> path, Expression value, Span span) {
        /** As an item named after its column. What follows the column's name in the path are fields. */
        SelectItem item(@Nullable String qualifier) {
            int column = 0;
            for (int index = 0; index < path.size() - 1; index++) {
                if (path.get(index).equalsIgnoreCase(qualifier)) {
                    column = index + 1;
                }
            }
            return new SelectItem(value, List.of(path.get(qualifier == null ? path.size() - 1 : column)), span);
        }
    }

    static List<SelectItem> items(Cursor list, Parsing parsing) {
        return read(list, parsing).stream()
                .map(assignment -> assignment.item(null))
                .toList();
    }

    static List<Assignment> read(Cursor list, Parsing parsing) {
        List<Assignment> assignments = new ArrayList<>();
        for (Cursor entry : list.split()) {
            Cursor left = entry.until(at -> at.at("=") || at.at(":="));
            if (entry.atEnd()) {
                throw new Unreadable();
            }
            entry.advance(1);
            if (left.at("(")) {
                addRow(left.group().split(), entry, parsing, assignments);
            } else if (left.peek().kind() != Token.Kind.VARIABLE) {
                List<String> path = Names.path(left);
                Span span = entry.span();
                Expression value = parsing.expression(entry);
                if (!left.atEnd()) {
                    // Both += and a subscript keep something of the old value.
                    value = new Expression.Operation(Effect.TRANSFORM, List.of(new Expression.Column(path), value));
                }
                assignments.add(new Assignment(path, value, span));
            }
        }
        return assignments;
    }

    /** {@code (a, b) = (x, y)} or {@code (a, b) = (SELECT x, y ...)}. */
    private static void addRow(List<Cursor> columns, Cursor right, Parsing parsing, List<Assignment> assignments) {
        right.accept("ROW");
        Span whole = right.span();
        Cursor inside = right.group();
        Query query = QueryReader.isQuery(inside) ? parsing.query(inside) : null;
        List<Cursor> values = inside.split();
        if (query == null && values.size() != columns.size()) {
            throw new Unreadable();
        }
        for (int index = 0; index < columns.size(); index++) {
            Span span = query == null ? values.get(index).span() : whole;
            Expression value =
                    query == null ? parsing.expression(values.get(index)) : new Expression.Subquery(query, index);
            assignments.add(new Assignment(Names.path(columns.get(index)), value, span));
        }
    }
}
