package io.cairn.lineage.parse;

import io.cairn.core.NameCase;
import io.cairn.lineage.Dialect;
import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Feature;
import io.cairn.lineage.text.Token;
import io.cairn.lineage.text.Unreadable;
import io.cairn.lineage.text.Words;
import io.cairn.lineage.tree.Effect;
import io.cairn.lineage.tree.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Restates a call, whatever keywords it holds or is followed by, as a plain {@code f(a, b, c)}. */
final class Calls {
    private static final Set<String> LEADING =
            Words.of("DISTINCT ALL VARIADIC BOTH LEADING TRAILING DOCUMENT CONTENT KEY TABLE MODEL");
    private static final Set<String> SEPARATORS = Words.of(", : :: FROM FOR PLACING SEPARATOR VALUE PASSING");
    /** Each starts options that run to the next comma and hold no column. */
    private static final Set<String> OPTIONS = Words.of("""
            AS USING LIMIT RETURNING ON NULL ABSENT WITH WITHOUT ERROR DEFAULT EMPTY FORMAT OMIT KEEP TRUE FALSE BY
            PRESERVE STRIP""");

    private static final Set<String> NULL_TREATMENT = Words.of("IGNORE RESPECT");
    private static final Set<String> METHODS = Words.of("VALUE QUERY EXIST NODES");

    private final Rewriter rewriter;
    private final CoreSql core;
    private final String function;
    private final List<Cursor> keys = new ArrayList<>();
    private int written;
    private boolean aggregates;

    private Calls(Rewriter rewriter, String function) {
        this.rewriter = rewriter;
        this.core = rewriter.core;
        this.function = function;
    }

    /** Rewrites the call whose name was just read. */
    static void call(Rewriter rewriter, List<String> name, Cursor cursor) {
        String function = NameCase.UPPER.fold(name.get(name.size() - 1), false);
        Calls call = new Calls(rewriter, function);
        int callee = call.open(Callee.of(Effect.TRANSFORM));
        boolean isXmlMethod = cursor.dialect() == Dialect.TSQL && METHODS.contains(function);
        if (name.size() > 1 && (isXmlMethod || cursor.dialect() == Dialect.DUCKDB)) {
            call.separate();
            Expression.Column receiver = new Expression.Column(name.subList(0, name.size() - 1));
            call.core.standIn(isXmlMethod ? receiver : new Expression.Receiver(receiver));
        }
        call.arguments(cursor.group());
        call.finish(callee, cursor);
    }

    /** Rewrites a list of values as a call. */
    static void list(Rewriter rewriter, Callee callee, Cursor inside) {
        Calls call = new Calls(rewriter, "");
        call.open(callee);
        call.arguments(inside);
        call.core.write(")");
    }

    /** Rewrites {@code key: value} pairs as a call on the values. */
    static void entries(Rewriter rewriter, Cursor inside) {
        Calls call = new Calls(rewriter, "");
        call.open(Callee.of(Effect.TRANSFORM));
        for (Cursor entry : inside.split()) {
            if (entry.peek(1).is(":")) {
                entry.advance(2);
            }
            call.arguments(entry);
        }
        call.core.write(")");
    }

    private int open(Callee callee) {
        int standIn = core.standIn(callee);
        core.write("(");
        return standIn;
    }

    private void finish(int callee, Cursor cursor) {
        while (cursor.at("WITHIN", "GROUP")
                || cursor.at("FILTER", "(")
                || cursor.at("KEEP", "(")
                || skipOption(cursor)) {
            if (cursor.accept("WITHIN", "GROUP")) {
                withinGroup(cursor.group());
            } else if (cursor.peek(1).is("(") && (cursor.accept("FILTER") || cursor.accept("KEEP"))) {
                aggregates = true;
                Cursor inside = cursor.group();
                inside.accept("WHERE");
                keys.addAll(inside.seek("ORDER", "BY") ? Keys.sorted(inside) : List.of(inside));
            }
        }
        int arity = written;
        if (cursor.remaining() > 1 && cursor.accept("OVER")) {
            separate();
            core.standIn(Keys.window(cursor, rewriter.parsing));
        }
        for (Cursor key : keys) {
            separate();
            list(rewriter, Callee.of(Effect.MASK), key);
        }
        core.write(")");
        Callee meaning = Functions.callee(function, aggregates, arity);
        core.redefine(callee, cursor.accept(".", "*") ? allFieldsOf(meaning) : meaning);
    }

    private static Callee allFieldsOf(Callee callee) {
        return arguments -> new Expression.Fields(callee.apply(arguments));
    }

    /** A percentile or mode is one of the sorted values. For other aggregates the order is only a key. */
    private void withinGroup(Cursor inside) {
        aggregates = true;
        inside.seek("ORDER", "BY");
        if (function.contains("PERCENTILE") || function.equals("MODE")) {
            Keys.sorted(inside).forEach(this::arguments);
        } else {
            keys.addAll(Keys.sorted(inside));
        }
    }

    private static boolean skipOption(Cursor cursor) {
        boolean counting = cursor.at("FROM", "FIRST") || cursor.at("FROM", "LAST");
        if (counting || (cursor.atAny(NULL_TREATMENT) && cursor.peek(1).is("NULLS"))) {
            cursor.advance(2);
            return true;
        }
        return false;
    }

    private void arguments(Cursor inside) {
        if (QueryReader.isQuery(inside) && !inside.at("FROM") && !inside.at("TABLE")) {
            separate();
            Operands.subquery(rewriter, inside);
            return;
        }
        if (function.equals("EXTRACT")) {
            inside.seek("FROM");
        }
        for (int index = 0; !inside.atEnd(); index++) {
            argument(inside, index);
            afterArgument(inside);
        }
    }

    private void argument(Cursor cursor, int index) {
        while (cursor.atAny(LEADING) && isLeadingKeyword(cursor)) {
            aggregates |= cursor.next().is("DISTINCT");
        }
        if (cursor.peek(1).is("=>") || cursor.peek(1).is(":=")) {
            cursor.advance(2);
        }
        if (cursor.at("FROM") || cursor.at("ORDER", "BY") || atEmptyBound(cursor)) {
            return;
        }
        separate();
        if (KeywordArguments.at(cursor, function, index) || (cursor.at("*") && function.startsWith("COUNT"))) {
            cursor.until(",");
            core.constant();
        } else if (!lambda(cursor)) {
            rewriter.expression(cursor);
        }
    }

    /** The missing side of a slice such as {@code [:2]}. */
    private boolean atEmptyBound(Cursor cursor) {
        return function.isEmpty()
                && (cursor.at("::")
                        || (cursor.at(":")
                                && !cursor.has(Feature.COLON_PATHS)
                                && !cursor.peek(1).isName()));
    }

    private static boolean isLeadingKeyword(Cursor cursor) {
        Token next = cursor.peek(1);
        return switch (cursor.peek().word()) {
            case "DISTINCT", "VARIADIC" -> true;
            case "BOTH", "LEADING", "TRAILING" -> next.is("FROM") || Keywords.startsOperand(next);
            default ->
                (next.isString() || (next.isName() && Keywords.startsOperand(next)))
                        && !Operators.atWord(cursor.following())
                        && !next.isIn(NULL_TREATMENT)
                        && !cursor.peek(2).is("BY")
                        && !next.isIn(SEPARATORS);
        };
    }

    private boolean lambda(Cursor cursor) {
        List<String> parameters;
        if (cursor.at("LAMBDA") && cursor.peek(1).isName() && cursor.contains(":")) {
            cursor.advance(1);
            parameters = Names.columns(cursor.until(":"));
        } else if (atArrowLambda(cursor)) {
            Cursor head = cursor.until("->");
            parameters = Names.columns(head.at("(") ? head.group() : head);
        } else {
            return false;
        }
        cursor.advance(1);
        open(Callee.lambda(parameters));
        rewriter.expression(cursor);
        core.write(")");
        return true;
    }

    private boolean atArrowLambda(Cursor cursor) {
        if (!cursor.has(Feature.LAMBDAS) || written < 2 || !(cursor.peek().isName() || cursor.at("("))) {
            return false;
        }
        Cursor after = cursor.following();
        if (cursor.dialect() == Dialect.SNOWFLAKE && after.peek().isName() && !after.atAny(Keywords.RESERVED)) {
            Types.skip(after);
        }
        boolean mayBeJson = cursor.dialect() == Dialect.DUCKDB || cursor.dialect() == Dialect.ANSI;
        return after.at("->")
                && !(mayBeJson && after.peek(1).isLiteral() && !after.peek(2).isIn(Set.of("+", "*", "-")));
    }

    private void afterArgument(Cursor cursor) {
        while (!cursor.atEnd() && !cursor.acceptAny(SEPARATORS)) {
            if (cursor.accept("ORDER", "BY")) {
                aggregates = true;
                keys.addAll(
                        Keys.sorted(cursor.until(at -> at.at("SEPARATOR") || at.at("LIMIT") || at.at("RETURNING"))));
            } else if (cursor.accept("HAVING")) {
                cursor.advance(1);
                keys.add(cursor.until(at -> at.at("ORDER", "BY") || at.at("LIMIT")));
            } else if (cursor.at("AS") && Functions.isCast(function)) {
                cursor.rest();
            } else if (cursor.atAny(OPTIONS) || cursor.at("IN")) {
                cursor.until(",");
            } else if (!skipOption(cursor)) {
                skipFieldAlias(cursor);
            }
        }
    }

    /** Spark lets {@code struct(a x)} name a field without AS. */
    private void skipFieldAlias(Cursor cursor) {
        if (!function.equals("STRUCT")) {
            throw new Unreadable();
        }
        cursor.name();
    }

    private void separate() {
        if (written++ > 0) {
            core.write(",");
        }
    }
}
