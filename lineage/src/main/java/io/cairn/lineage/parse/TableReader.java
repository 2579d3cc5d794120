package io.cairn.lineage.parse;

import io.cairn.lineage.Dialect;
import io.cairn.lineage.TableName;
import io.cairn.lineage.script.Setting;
import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Problem;
import io.cairn.lineage.text.Token;
import io.cairn.lineage.text.Unreadable;
import io.cairn.lineage.text.Words;
import io.cairn.lineage.tree.Expression;
import io.cairn.lineage.tree.FromItem;
import io.cairn.lineage.tree.Join;
import io.cairn.lineage.tree.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads one table reference with its alias and suffixes. Dialects differ most here, and JSqlParser knows few. */
final class TableReader {
    private static final Set<String> NOT_ALIASES = Words.of("SET MATCH_CONDITION FOR RETURNING OUTPUT");
    private static final Set<String> TIME_TRAVEL = Words.of("AT BEFORE CHANGES END");
    private static final Set<String> SAMPLING = Words.of("TABLESAMPLE SAMPLE");
    private static final Set<String> SAMPLE_OPTIONS = Words.of("REPEATABLE SEED");
    private static final Set<String> VERSIONS = Words.of("VERSION TIMESTAMP SYSTEM_TIME SYSTEM_VERSION");
    private static final Set<String> INDEX_HINTS = Words.of("USE FORCE IGNORE");
    private static final Set<String> LOCK_HINTS = Words.of(
            "NOLOCK READUNCOMMITTED READCOMMITTED HOLDLOCK UPDLOCK TABLOCK TABLOCKX ROWLOCK READPAST NOEXPAND");
    private static final Set<String> FILE_FORMATS = Words.of("PARQUET CSV JSON ORC AVRO TEXT BINARYFILE DELTA");

    private final Parsing parsing;

    TableReader(Parsing parsing) {
        this.parsing = parsing;
    }

    static boolean atReshaping(Cursor cursor) {
        Token next = cursor.peek(1);
        return ((cursor.at("PIVOT") || cursor.at("MATCH_RECOGNIZE")) && next.is("("))
                || (cursor.at("UNPIVOT") && (next.is("(") || cursor.peek(2).is("NULLS")));
    }

    FromItem read(Cursor cursor) {
        if (cursor.dialect() == Dialect.DUCKDB && cursor.peek(1).is(":")) {
            String alias = cursor.name();
            cursor.advance(1);
            return new FromItem.Aliased(read(cursor), alias, List.of());
        }
        try {
            return suffixes(primary(cursor), cursor);
        } catch (Unreadable unreadable) {
            if (unreadable.problem() != Problem.DYNAMIC_SQL) {
                throw unreadable;
            }
            parsing.report(Problem.DYNAMIC_SQL);
            return suffixes(FromItem.TableFunction.EXTERNAL, cursor);
        }
    }

    /** Reads {@code [OUTER] explode(x) alias AS a, b}, after LATERAL VIEW. */
    FromItem lateralView(Cursor cursor) {
        cursor.accept("OUTER");
        FromItem function = TableFunctions.read(cursor, parsing);
        String alias = atAlias(cursor) ? cursor.name() : null;
        List<String> columns = new ArrayList<>();
        if (cursor.accept("AS") || atAlias(cursor)) {
            do {
                columns.add(cursor.name());
            } while (cursor.accept(","));
        }
        return new FromItem.Aliased(function, alias, columns);
    }

    FromItem suffixes(FromItem primary, Cursor cursor) {
        FromItem item = primary;
        boolean aliased = false;
        while (!cursor.atEnd()) {
            if (atReshaping(cursor)) {
                item = cursor.at("MATCH_RECOGNIZE")
                        ? RowPatterns.read(item, cursor, parsing)
                        : new Pivots(parsing).suffix(item, cursor);
                aliased = false;
            } else if (cursor.accept("WITH", "OFFSET")
                    || (aliased && cursor.dialect() == Dialect.REDSHIFT && cursor.accept("AT"))) {
                String name = cursor.accept("AS") || atAlias(cursor) ? cursor.name() : "offset";
                item = new FromItem.Nested(List.of(Join.of(item), Join.of(TableFunctions.counter(name))));
            } else if (!skipOption(cursor)) {
                if (aliased || !(cursor.accept("AS") || atAlias(cursor))) {
                    break;
                }
                item = alias(item, cursor);
                aliased = true;
            }
        }
        return item;
    }

    private FromItem primary(Cursor cursor) {
        if (cursor.remaining() > 1 && !cursor.peek(1).is(".")) {
            cursor.accept("LATERAL");
            cursor.accept("ONLY");
        }
        if (cursor.at("STREAM")
                && cursor.remaining() > 1
                && isSpark(cursor)
                && !cursor.peek(1).is(".")) {
            cursor.advance(1);
        }
        if (cursor.at("(")) {
            return parenthesized(cursor.group());
        }
        if (cursor.at("{", "{")) {
            cursor.skip();
            throw new Unreadable(Problem.DYNAMIC_SQL);
        }
        if (cursor.at("VALUES") && QueryReader.startsQuery(cursor)) {
            return inlineRows(cursor);
        }
        if (skipFile(cursor)) {
            return FromItem.TableFunction.EXTERNAL;
        }
        if (cursor.at("TABLE", "(")) {
            Cursor inside = cursor.following().inside();
            if (inside.contains("(") || inside.peek().isName()) {
                cursor.advance(1);
                return primary(cursor.group());
            }
        }
        if (cursor.dialect() == Dialect.REDSHIFT && cursor.accept("UNPIVOT")) {
            return new FromItem.TableFunction(new Expression.Column(Names.path(cursor)), List.of(), true);
        }
        return named(cursor);
    }

    private FromItem named(Cursor cursor) {
        Cursor afterName = cursor.copy();
        boolean quotesName = cursor.at("IDENTIFIER", "(") || cursor.at("TABLE", "(");
        if (cursor.at("ROWS", "FROM")) {
            return TableFunctions.read(cursor, parsing);
        }
        if (!quotesName) {
            Names.table(afterName);
            if (afterName.at("(") && !afterName.peek(1).isIn(LOCK_HINTS)) {
                return TableFunctions.read(cursor, parsing);
            }
        }
        boolean isDual = cursor.at("DUAL") && !cursor.peek(1).is(".");
        TableName name = Names.table(cursor);
        cursor.accept("*");
        if (cursor.at("@") && isSpark(cursor)) {
            cursor.advance(2);
        }
        return isDual ? new FromItem.Derived(Query.EMPTY) : new FromItem.Table(name, false);
    }

    private FromItem parenthesized(Cursor inside) {
        if (QueryReader.isQuery(inside) || (inside.atAny(QueryReader.CHANGES) && inside.contains("OUTPUT"))) {
            return new FromItem.Derived(parsing.query(inside));
        }
        List<Join> joins = parsing.from(inside);
        return joins.size() == 1 ? joins.get(0).item() : new FromItem.Nested(joins);
    }

    private FromItem inlineRows(Cursor cursor) {
        cursor.advance(1);
        int start = cursor.position();
        do {
            cursor.accept("-");
            cursor.skip();
        } while (cursor.at(",") && (cursor.peek(1).is("(") || cursor.peek(1).isLiteral()) && cursor.accept(","));
        return new FromItem.Derived(new QueryReader(parsing).values(cursor.since(start)));
    }

    /** Skips a stage, a quoted path, or Spark's {@code parquet.`path`}. */
    private static boolean skipFile(Cursor cursor) {
        Token first = cursor.peek();
        boolean quotedPath =
                first.isString() && (cursor.dialect() == Dialect.DUCKDB || cursor.dialect() == Dialect.SNOWFLAKE);
        if (quotedPath || first.kind() == Token.Kind.STAGE) {
            cursor.advance(1);
            cursor.skipParentheses();
            return true;
        }
        Token path = cursor.peek(2);
        if (first.isIn(FILE_FORMATS)
                && !first.is("DELTA")
                && path.kind() == Token.Kind.QUOTED_NAME
                && path.text().contains("/")) {
            cursor.advance(3);
            return true;
        }
        return false;
    }

    private static FromItem alias(FromItem item, Cursor cursor) {
        String alias = cursor.at("(") ? null : cursor.name();
        List<String> columns = new ArrayList<>();
        if (cursor.at("(") && !cursor.peek(1).isIn(LOCK_HINTS)) {
            Types.splitDefinitions(cursor.group()).forEach(column -> columns.add(column.name()));
        }
        return new FromItem.Aliased(item, alias, columns);
    }

    private static boolean atAlias(Cursor cursor) {
        return cursor.peek().isName()
                && !cursor.atAny(Keywords.RESERVED)
                && !cursor.atAny(NOT_ALIASES)
                && !JoinRewriter.atJoin(cursor)
                && !atReshaping(cursor);
    }

    /** Skips a hint, a sample or a point in time. */
    private static boolean skipOption(Cursor cursor) {
        Token next = cursor.peek(1);
        if (cursor.atAny(SAMPLING)
                && (next.is("(") || next.isLiteral() || cursor.peek(2).is("("))) {
            cursor.until(at -> at.at("(") || at.peek().isLiteral());
            cursor.skip();
            if (!cursor.accept("%") && !cursor.accept("PERCENT")) {
                cursor.accept("ROWS");
            }
        } else if (next.is("(")
                && (cursor.atAny(TIME_TRAVEL)
                        || cursor.atAny(SAMPLE_OPTIONS)
                        || cursor.at("WITH")
                        || cursor.at("PARTITION"))) {
            cursor.advance(1);
            cursor.skip();
        } else if (cursor.at("(") && next.isIn(LOCK_HINTS)) {
            cursor.skip();
        } else if (cursor.atAny(INDEX_HINTS) && (next.is("INDEX") || next.is("KEY"))) {
            cursor.until("(");
            cursor.skip();
        } else if (cursor.accept("INDEXED", "BY")) {
            cursor.advance(1);
        } else {
            return cursor.accept("NOT", "INDEXED") || skipVersion(cursor);
        }
        return true;
    }

    private static boolean skipVersion(Cursor cursor) {
        boolean versioned = cursor.at("FOR")
                ? cursor.peek(1).isIn(VERSIONS) || cursor.at("FOR", "SYSTEM", "TIME")
                : cursor.atAny(VERSIONS) && cursor.peek(2).is("OF");
        if (!versioned) {
            return false;
        }
        cursor.accept("FOR");
        cursor.advance(cursor.at("SYSTEM") ? 2 : 1);
        if (cursor.accept("ALL")) {
            return true;
        }
        do {
            cursor.advance(cursor.at("AS") || cursor.at("CONTAINED") ? 2 : 1);
            new Rewriter(new Parsing(Setting.SCRIPT), new CoreSql()).expression(cursor);
        } while (cursor.at("TO"));
        return true;
    }

    private static boolean isSpark(Cursor cursor) {
        return cursor.dialect() == Dialect.DATABRICKS || cursor.dialect() == Dialect.SPARK;
    }
}
