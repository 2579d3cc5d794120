package io.cairn.lineage.parse;

import static java.util.Map.entry;

import io.cairn.lineage.Dialect;
import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Feature;
import io.cairn.lineage.text.Problem;
import io.cairn.lineage.text.Token;
import io.cairn.lineage.text.Unreadable;
import io.cairn.lineage.text.Words;
import io.cairn.lineage.tree.Effect;
import io.cairn.lineage.tree.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The rewrites that apply where an operand is due. */
final class Operands {
    private static final Set<String> CONSTANTS = Words.of("""
            NULL TRUE FALSE DEFAULT CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP CURRENT_DATETIME LOCALTIME
            LOCALTIMESTAMP CURRENT_USER SESSION_USER SYSTEM_USER CURRENT_ROLE CURRENT_CATALOG CURRENT_SCHEMA SYSDATE
            UTC_DATE UTC_TIME UTC_TIMESTAMP""");
    private static final Set<String> LITERAL_TYPES = Words.of("""
            DATE TIME TIMESTAMP DATETIME TIMESTAMPTZ TIMESTAMP_NTZ TIMESTAMP_LTZ TIMESTAMP_TZ JSON NUMERIC BIGNUMERIC
            DECIMAL UUID""");
    private static final Set<String> SEQUENCE_VALUES = Words.of("NEXTVAL CURRVAL");

    private static final Map<String, Rewrite> BY_FIRST_WORD = Map.ofEntries(
            entry("(", Operands::parentheses),
            entry("[", Operands::list),
            entry("{", Operands::braces),
            entry("*", Stars::rewrite),
            entry(":", Operands::namedParameter),
            entry("%", Operands::formatParameter),
            entry("#", Operands::namedParameter),
            entry("CASE", Operands::choice),
            entry("EXISTS", Operands::exists),
            entry("ARRAY", Operands::typedConstructor),
            entry("STRUCT", Operands::typedConstructor),
            entry("MAP", Operands::typedConstructor),
            entry("RANGE", Operands::typedConstructor),
            entry("NEXT", Operands::nextValue),
            entry("IDENTIFIER", Operands::identifier),
            entry("COLUMNS", Stars::columnsFunction),
            entry("VALUES", Operands::insertedValue),
            entry("GROUPING", Operands::groupingSets));

    private Operands() {}

    static void rewrite(Rewriter rewriter, Cursor cursor) {
        Token first = cursor.peek();
        Rewrite special = BY_FIRST_WORD.get(first.word());
        if (special != null && special.apply(rewriter, cursor)) {
            return;
        }
        if (skipConstant(cursor)) {
            rewriter.core.constant();
        } else if (first.isName() && !first.isIn(Keywords.RESERVED)) {
            name(rewriter, cursor);
        } else {
            throw new Unreadable();
        }
    }

    private static boolean skipConstant(Cursor cursor) {
        Token first = cursor.peek();
        if (first.isLiteral() || first.kind() == Token.Kind.VARIABLE) {
            cursor.advance(1);
            // Adjacent strings are one, unless the last is an alias.
            while (first.isString()
                    && cursor.peek().isString()
                    && (cursor.remaining() > 1 || !takesStringAlias(cursor))) {
                cursor.advance(1);
            }
            return true;
        }
        if (first.isIn(CONSTANTS)
                || (first.is("USER") && cursor.dialect() == Dialect.POSTGRES && cursor.remaining() == 1)) {
            cursor.advance(1);
            cursor.skipParentheses();
            return true;
        }
        return skipTypedLiteral(cursor);
    }

    private static boolean takesStringAlias(Cursor cursor) {
        return cursor.dialect() == Dialect.TSQL;
    }

    private static boolean skipTypedLiteral(Cursor cursor) {
        boolean anyType = cursor.has(Feature.ANY_TYPED_LITERAL) && cursor.peek().kind() == Token.Kind.WORD;
        if (!anyType && !cursor.atAny(LITERAL_TYPES)) {
            return false;
        }
        Cursor after = cursor.following();
        after.accept("PRECISION");
        Types.skipTimeZone(after);
        boolean isPlaceholder = after.peek().kind() == Token.Kind.PLACEHOLDER && !Keywords.startsOperand(after.peek(1));
        if (!after.peek().isString()
                && !isPlaceholder
                && !(cursor.atAny(LITERAL_TYPES) && after.peek().isLiteral())) {
            return false;
        }
        cursor.advance(after.position() - cursor.position() + 1);
        return true;
    }

    private static void name(Rewriter rewriter, Cursor cursor) {
        List<String> path = Names.path(cursor);
        if (cursor.at(".", "*")) {
            cursor.advance(2);
            rewriter.core.standIn(Stars.modified(path, cursor, rewriter.parsing));
        } else if (cursor.at("(") && !cursor.at("(", "+", ")")) {
            Calls.call(rewriter, path, cursor);
        } else if (path.size() > 1 && cursor.peek(-1).isIn(SEQUENCE_VALUES)) {
            rewriter.core.constant();
        } else {
            rewriter.core.standIn(new Expression.Column(path));
        }
    }

    private static boolean parentheses(Rewriter rewriter, Cursor cursor) {
        Cursor inside = cursor.group();
        if (cursor.accept(".", "*")) {
            rewriter.core.standIn(new Expression.Fields(rewriter.parsing.expression(inside)));
        } else if (QueryReader.isQuery(inside)) {
            subquery(rewriter, inside);
        } else if (inside.atEnd()) {
            rewriter.core.constant();
        } else if (inside.contains(",")) {
            Calls.list(rewriter, Callee.of(Effect.TRANSFORM), inside);
        } else {
            rewriter.core.write("(");
            rewriter.expression(inside);
            inside.until("AS").expectEnd();
            rewriter.core.write(")");
        }
        return true;
    }

    static void subquery(Rewriter rewriter, Cursor range) {
        rewriter.core.standIn(new Expression.Subquery(rewriter.parsing.query(range), Expression.Subquery.ALL_COLUMNS));
    }

    /** {@code [a, b]}, or the comprehension {@code [f(x) FOR x IN list IF test]}. */
    private static boolean list(Rewriter rewriter, Cursor cursor) {
        Cursor inside = cursor.group();
        if (!inside.contains("FOR")) {
            Calls.list(rewriter, Callee.of(Effect.TRANSFORM), inside);
            return true;
        }
        Parsing parsing = rewriter.parsing;
        List<Expression> body = new ArrayList<>(List.of(parsing.expression(inside.until("FOR"))));
        inside.expect("FOR");
        List<String> parameters = Names.columns(inside.until("IN"));
        inside.expect("IN");
        Expression list = parsing.expression(inside.until("IF"));
        if (inside.accept("IF")) {
            body.add(parsing.expression(inside));
        }
        Expression element = Callee.lambda(parameters).apply(body);
        rewriter.core.standIn(new Expression.Operation(Effect.TRANSFORM, List.of(list, element)));
        return true;
    }

    /** An object, a struct, or a driver's escape such as <code>{fn now()}</code>. */
    private static boolean braces(Rewriter rewriter, Cursor cursor) {
        Cursor inside = cursor.group();
        if (inside.at("{")) {
            throw new Unreadable(Problem.DYNAMIC_SQL);
        }
        if (inside.peek().isName() && (inside.peek(1).isName() || inside.peek(1).isString())) {
            inside.advance(1);
        }
        Calls.entries(rewriter, inside);
        return true;
    }

    private static boolean choice(Rewriter rewriter, Cursor cursor) {
        if (!cursor.atGroup()) {
            return false;
        }
        Cursor inside = cursor.group();
        rewriter.core.write("CASE");
        if (!inside.at("WHEN")) {
            // JSqlParser takes CASE for a name if a sign follows it.
            rewriter.core.write("(");
            rewriter.expression(inside);
            rewriter.core.write(")");
        }
        do {
            branch(rewriter, inside, "WHEN");
            branch(rewriter, inside, "THEN");
        } while (inside.at("WHEN"));
        if (inside.at("ELSE")) {
            branch(rewriter, inside, "ELSE");
        }
        inside.expectEnd();
        rewriter.core.write("END");
        return true;
    }

    private static void branch(Rewriter rewriter, Cursor cursor, String keyword) {
        cursor.expect(keyword);
        rewriter.core.write(keyword);
        rewriter.expression(cursor);
    }

    private static boolean exists(Rewriter rewriter, Cursor cursor) {
        if (!cursor.peek(1).is("(") || !QueryReader.isQuery(cursor.following().inside())) {
            return false;
        }
        cursor.advance(1);
        rewriter.core.standIn(new Expression.Exists(rewriter.parsing.query(cursor.group())));
        return true;
    }

    /** {@code ARRAY[1]}, <code>MAP {1: 2}</code>, {@code STRUCT<a INT>(1)} or {@code RANGE<DATE> '...'}. */
    private static boolean typedConstructor(Rewriter rewriter, Cursor cursor) {
        Cursor value = cursor.copy();
        if (Types.atGeneric(value)) {
            Types.skipGeneric(value);
            if (value.atEnd()) {
                return false;
            }
        } else if (value.at("ARRAY", "[") || value.at("MAP", "{")) {
            value.advance(1);
        } else {
            return false;
        }
        cursor.advance(value.position() - cursor.position());
        rewrite(rewriter, cursor);
        return true;
    }

    private static boolean namedParameter(Rewriter rewriter, Cursor cursor) {
        cursor.advance(2);
        rewriter.core.constant();
        return true;
    }

    /** A driver's {@code %s} or {@code %(name)s}. */
    private static boolean formatParameter(Rewriter rewriter, Cursor cursor) {
        cursor.advance(1);
        cursor.skipParentheses();
        cursor.expect("S");
        rewriter.core.constant();
        return true;
    }

    private static boolean nextValue(Rewriter rewriter, Cursor cursor) {
        if (!cursor.accept("NEXT", "VALUE", "FOR")) {
            return false;
        }
        Names.path(cursor);
        if (cursor.accept("OVER")) {
            cursor.skip();
        }
        rewriter.core.constant();
        return true;
    }

    private static boolean identifier(Rewriter rewriter, Cursor cursor) {
        if (!cursor.peek(1).is("(")) {
            return false;
        }
        List<String> path = Names.table(cursor).parts();
        if (cursor.at("(")) {
            Calls.call(rewriter, path, cursor);
        } else {
            rewriter.core.standIn(new Expression.Column(path));
        }
        return true;
    }

    /** MySQL's {@code VALUES(column)}, in ON DUPLICATE KEY UPDATE. */
    private static boolean insertedValue(Rewriter rewriter, Cursor cursor) {
        if (!cursor.peek(1).is("(") || cursor.dialect() != Dialect.MYSQL) {
            return false;
        }
        cursor.advance(1);
        rewriter.core.standIn(new Expression.Column(
                List.of(InsertReader.EXCLUDED, cursor.group().name())));
        return true;
    }

    private static boolean groupingSets(Rewriter rewriter, Cursor cursor) {
        if (!cursor.accept("GROUPING", "SETS")) {
            return false;
        }
        Calls.list(rewriter, Callee.of(Effect.TRANSFORM), cursor.group());
        return true;
    }
}
