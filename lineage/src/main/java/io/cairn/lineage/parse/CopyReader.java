package io.cairn.lineage.parse;

import io.cairn.lineage.StatementKind;
import io.cairn.lineage.TableName;
import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Problem;
import io.cairn.lineage.text.Unreadable;
import io.cairn.lineage.tree.Expression;
import io.cairn.lineage.tree.FromItem;
import io.cairn.lineage.tree.Join;
import io.cairn.lineage.tree.Query;
import io.cairn.lineage.tree.SelectItem;
import io.cairn.lineage.tree.SqlStatement;
import java.util.List;

/** Reads bulk loads and unloads. Files and stages are not tables, so one side of each is left out. */
final class CopyReader {
    private final Parsing parsing;

    CopyReader(Parsing parsing) {
        this.parsing = parsing;
    }

    SqlStatement read(Cursor cursor) {
        return switch (cursor.next().word()) {
            case "COPY" -> copy(cursor);
            case "BULK" -> load(Names.table(cursor.following()), List.of(), Query.EMPTY);
            case "LOAD" -> loadData(cursor);
            case "EXPORT" -> cursor.seek("AS") ? unload(parsing.query(cursor)) : SqlStatement.of(StatementKind.OTHER);
            default -> throw new Unreadable(Problem.DYNAMIC_SQL);
        };
    }

    private SqlStatement copy(Cursor cursor) {
        if (cursor.at("FILES") || cursor.at("FROM", "DATABASE")) {
            return SqlStatement.of(StatementKind.OTHER);
        }
        cursor.accept("INTO");
        if (cursor.at("(")) {
            return unload(parsing.query(cursor.group()));
        }
        if (cursor.peek().isLiteral()) {
            cursor.seek("FROM");
            return unload(cursor.at("(") ? parsing.query(cursor.group()) : columnsOf(Names.table(cursor), List.of()));
        }
        TableName table = Names.table(cursor);
        List<String> columns = Names.optionalColumns(cursor);
        if (cursor.at("TO")) {
            return unload(columnsOf(table, columns));
        }
        boolean transforms = cursor.seek("FROM") && cursor.at("(") && QueryReader.isQuery(cursor.inside());
        return load(table, columns, transforms ? parsing.query(cursor.group()) : Query.EMPTY);
    }

    private static SqlStatement loadData(Cursor cursor) {
        if (!cursor.seek("INTO") && !cursor.seek("OVERWRITE")) {
            return SqlStatement.of(StatementKind.OTHER);
        }
        cursor.accept("TEMP");
        cursor.accept("TABLE");
        return load(Names.table(cursor), List.of(), Query.EMPTY);
    }

    private static Query columnsOf(TableName table, List<String> columns) {
        FromItem source = new FromItem.Table(table, false);
        List<SelectItem> items = columns.stream()
                .map(name -> SelectItem.of(Expression.Column.named(name)))
                .toList();
        return items.isEmpty()
                ? Query.Select.allOf(source)
                : new Query.Select(items, List.of(Join.of(source)), List.of());
    }

    private static SqlStatement load(TableName table, List<String> columns, Query rows) {
        return SqlStatement.of(StatementKind.INSERT, new Query.Write(table, Query.Mode.BY_POSITION, columns, rows));
    }

    private static SqlStatement unload(Query query) {
        return SqlStatement.of(StatementKind.QUERY, query);
    }
}
