package io.cairn.lineage.parse;

import io.cairn.core.NameCase;
import io.cairn.lineage.StatementKind;
import io.cairn.lineage.TableName;
import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Token;
import io.cairn.lineage.text.Words;
import io.cairn.lineage.tree.Effect;
import io.cairn.lineage.tree.Expression;
import io.cairn.lineage.tree.Query;
import io.cairn.lineage.tree.SqlStatement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Coarse readings of what was not understood. */
final class Fallbacks {
    private static final Set<String> BEFORE_TABLE = Words.of("FROM JOIN USING");
    private static final Set<String> AFTER_TABLES = Words.of("WHERE GROUP HAVING ORDER QUALIFY SELECT SET WHEN LIMIT");
    private static final Set<String> STATEMENTS = Words.of("SELECT DELETE UPDATE MERGE");
    private static final Set<String> NOT_COLUMNS = Words.of("""
            CASE END NOT NULL IS IN LIKE BETWEEN TRUE FALSE DISTINCT OVER PARTITION ORDER BY ASC DESC INTERVAL""");

    private static final Map<String, StatementKind> CHANGES = Map.of(
            "INSERT",
            StatementKind.INSERT,
            "UPDATE",
            StatementKind.UPDATE,
            "DELETE",
            StatementKind.DELETE,
            "MERGE",
            StatementKind.MERGE);
    private static final Set<String> BEFORE_TARGET = Words.of("INTO OVERWRITE TABLE FROM ONLY IGNORE");

    private Fallbacks() {}

    /** An expression that depends on its subqueries and on every name that could be a column. */
    static Expression opaque(Cursor range, Parsing parsing) {
        List<Expression> operands = new ArrayList<>();
        while (!range.atEnd()) {
            if (range.at("(") && QueryReader.isQuery(range.inside())) {
                operands.add(new Expression.Subquery(parsing.query(range.group()), Expression.Subquery.ALL_COLUMNS));
            } else if (range.at("{", "{")) {
                range.skip();
            } else if (couldBeColumn(range)) {
                List<String> path = Names.path(range);
                if (!range.at("(")) {
                    operands.add(new Expression.Column(path));
                }
            } else {
                range.advance(1);
            }
        }
        return new Expression.Operation(Effect.TRANSFORM, operands);
    }

    /** A statement's tables, and its target if its first words show one. */
    static SqlStatement statement(Cursor cursor) {
        StatementKind kind = CHANGES.get(cursor.peek().word());
        Cursor head = cursor.following();
        head.skipAll(BEFORE_TARGET);
        if (kind == null || !head.peek().isName() || head.atAny(Keywords.RESERVED) || head.at("IDENTIFIER")) {
            return SqlStatement.of(StatementKind.OTHER, tablesOnly(cursor));
        }
        TableName target = new TableName(Names.path(head));
        return SqlStatement.of(kind, new Query.Write(target, Query.Mode.BY_NAME, List.of(), tablesOnly(head)));
    }

    /** The names that follow FROM or JOIN, other than those of CTEs. */
    static Query.Opaque tablesOnly(Cursor range) {
        Set<String> commonTables = new HashSet<>();
        List<TableName> tables = new ArrayList<>();
        collect(range, true, commonTables, tables);
        tables.removeIf(table -> table.parts().size() == 1 && commonTables.contains(key(table.simpleName())));
        return new Query.Opaque(tables);
    }

    private static void collect(Cursor range, boolean isQuery, Set<String> commonTables, List<TableName> tables) {
        boolean inQuery = isQuery;
        boolean inFrom = false;
        while (!range.atEnd()) {
            if (range.atGroup()) {
                collect(range.group(), false, commonTables, tables);
                continue;
            }
            if (range.peek().isName() && range.peek(1).is("AS") && range.peek(2).is("(")) {
                commonTables.add(key(range.copy().name()));
            }
            boolean distinct = range.peek(-1).is("DISTINCT");
            Token token = range.next();
            inQuery |= token.isIn(STATEMENTS) || token.is("JOIN");
            boolean opens = inQuery && token.isIn(BEFORE_TABLE) && !distinct;
            inFrom = opens || (inFrom && !token.isIn(AFTER_TABLES));
            if ((opens || (inFrom && token.is(","))) && range.peek().isName() && !range.atAny(Keywords.RESERVED)) {
                List<String> name = Names.path(range);
                if (!range.at("(") && !range.peek(-1).is("LATERAL")) {
                    tables.add(new TableName(name));
                }
            }
        }
    }

    private static boolean couldBeColumn(Cursor cursor) {
        Token before = cursor.peek(-1);
        boolean operandDue = before.is("(") || before.is("*") || before.is("CASE") || !Keywords.endsOperand(before);
        return cursor.peek().isName()
                && operandDue
                && !cursor.atAny(Keywords.RESERVED)
                && !cursor.atAny(NOT_COLUMNS)
                && !Keywords.isForcedName(cursor)
                && !before.is("::");
    }

    private static String key(String name) {
        return NameCase.INSENSITIVE.key(name);
    }
}
