package io.cairn.lineage.parse;

import io.cairn.lineage.Dialect;
import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Span;
import io.cairn.lineage.text.Token;
import io.cairn.lineage.text.Unreadable;
import io.cairn.lineage.text.Words;
import io.cairn.lineage.tree.Expression;
import io.cairn.lineage.tree.FromItem;
import io.cairn.lineage.tree.Query;
import io.cairn.lineage.tree.SelectItem;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads what holds SELECT blocks together: WITH, set operators, parentheses and VALUES. */
final class QueryReader {
    private static final Set<String> SET_OPERATORS = Words.of("UNION INTERSECT EXCEPT MINUS");
    private static final Set<String> SET_OPTIONS = Words.of("ALL DISTINCT STRICT");
    private static final Set<String> OUTER_SET_OPTIONS = Words.of("FULL LEFT INNER OUTER");
    static final Set<String> CHANGES = Words.of("INSERT UPDATE DELETE MERGE");

    private final Parsing parsing;

    QueryReader(Parsing parsing) {
        this.parsing = parsing;
    }

    /** Whether the range is a query, as opposed to an expression, a list or a join. */
    static boolean isQuery(Cursor range) {
        Cursor inner = range;
        while (inner.at("(") && inner.atGroup()) {
            Cursor after = inner.following();
            if (!after.atEnd() && !after.atAny(SET_OPERATORS) && !Clauses.atTail(after) && !after.at("|>")) {
                return false;
            }
            inner = inner.inside();
        }
        return startsQuery(inner);
    }

    static boolean startsQuery(Cursor cursor) {
        Token next = cursor.peek(1);
        return switch (cursor.peek().word()) {
            case "SELECT", "FROM" -> true;
            case "WITH" -> next.isName() && CommonTables.at(cursor.following());
            case "VALUES" ->
                Keywords.startsOperand(next)
                        && !(cursor.dialect() == Dialect.MYSQL && cursor.peek(2).isName() && next.is("("));
            case "TABLE" -> next.isName() && !next.isIn(Keywords.RESERVED);
            case "PIVOT", "UNPIVOT" -> cursor.dialect() == Dialect.DUCKDB && cursor.contains("ON");
            case "(" -> cursor.atGroup() && isQuery(cursor.inside());
            default -> false;
        };
    }

    Query read(Cursor range) {
        if (range.at("WITH")) {
            return CommonTables.read(range, parsing).apply(read(range));
        }
        if (range.atAny(CHANGES)) {
            return new StatementReader(parsing).readNested(range);
        }
        if (range.contains("|>")) {
            return new Pipes(parsing).read(range);
        }
        Cursor first = range.until(QueryReader::atSetOperator);
        if (range.atEnd()) {
            return operand(first);
        }
        Query left = operand(first);
        List<Query.Branch> branches = new ArrayList<>();
        while (atSetOperator(range)) {
            range.skipAll(OUTER_SET_OPTIONS);
            boolean subtracts = range.at("EXCEPT") || range.at("MINUS");
            boolean byName = skipSetOperator(range);
            Cursor operand = range.until(QueryReader::atSetOperator);
            if (range.atEnd() && !operand.at("WITH")) {
                Query last = operand(operand.until(Clauses::atTail));
                branches.add(new Query.Branch(last, subtracts, byName));
                return withTail(new Query.SetOperation(left, branches), operand);
            }
            branches.add(new Query.Branch(read(operand), subtracts, byName));
        }
        return new Query.SetOperation(left, branches);
    }

    private Query operand(Cursor range) {
        if (range.at("(")) {
            return withTail(parsing.query(range.group()), range);
        }
        if (range.at("VALUES") && range.contains("AS")) {
            return new SelectReader(parsing).readOver(new TableReader(parsing).read(range), range);
        }
        if (range.accept("VALUES") || range.accept("VALUE")) {
            return withTail(values(range.until(Clauses::atTail)), range);
        }
        if (range.accept("TABLE")) {
            return withTail(Query.Select.allOf(new FromItem.Table(Names.table(range), false)), range);
        }
        if (range.at("PIVOT") || range.at("UNPIVOT")) {
            FromItem pivot = new Pivots(parsing).statement(range.until(Clauses::atTail));
            return withTail(Query.Select.allOf(pivot), range);
        }
        if (!range.at("SELECT") && !range.at("FROM") && !range.at("PERFORM")) {
            throw new Unreadable();
        }
        return new SelectReader(parsing).read(range);
    }

    private Query withTail(Query query, Cursor tail) {
        return tail.atEnd() ? query : new SelectReader(parsing).readOver(new FromItem.Derived(query), tail);
    }

    /** Reads the rows after VALUES. */
    Query values(Cursor list) {
        List<Query.Branch> rows = new ArrayList<>();
        for (Cursor row : list.split()) {
            row.accept("ROW");
            boolean bracketed = row.at("(") && row.following().atEnd() && !isQuery(row.inside());
            List<SelectItem> items = new ArrayList<>();
            for (Cursor value : bracketed ? row.group().split() : List.of(row)) {
                Span span = value.span();
                boolean constant = value.remaining() == 1 && value.peek().isLiteral();
                Expression expression =
                        constant ? Expression.CONSTANT : parsing.item(value).expression();
                items.add(new SelectItem(expression, List.of(valuesColumn(list.dialect(), items.size())), span));
            }
            rows.add(new Query.Branch(new Query.Select(items, List.of(), List.of()), false, false));
        }
        if (rows.isEmpty()) {
            throw new Unreadable();
        }
        return new Query.SetOperation(rows.get(0).query(), rows.subList(1, rows.size()));
    }

    private static String valuesColumn(Dialect dialect, int index) {
        return switch (dialect) {
            case SNOWFLAKE -> "COLUMN" + (index + 1);
            case SPARK, DATABRICKS -> "col" + (index + 1);
            case DUCKDB -> "col" + index;
            case MYSQL -> "column_" + index;
            default -> "column" + (index + 1);
        };
    }

    private static boolean atSetOperator(Cursor cursor) {
        if (!cursor.atAny(SET_OPERATORS) && !cursor.atAny(OUTER_SET_OPTIONS)) {
            return false;
        }
        Cursor ahead = cursor.copy();
        ahead.skipAll(OUTER_SET_OPTIONS);
        if (!ahead.atAny(SET_OPERATORS) || Keywords.isForcedName(cursor)) {
            return false;
        }
        skipSetOperator(ahead);
        return startsQuery(ahead) && !(ahead.at("FROM") && cursor.at("MINUS"));
    }

    /** Returns whether the operator matches columns by name. */
    static boolean skipSetOperator(Cursor cursor) {
        cursor.advance(1);
        cursor.skipAll(SET_OPTIONS);
        boolean byName = cursor.accept("BY", "NAME") || cursor.accept("CORRESPONDING");
        if (byName && (cursor.accept("BY") || cursor.accept("ON"))) {
            cursor.skip();
        }
        return byName;
    }
}
