package io.cairn.lineage.parse;

import static java.util.Map.entry;

import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Feature;
import io.cairn.lineage.text.Token;
import io.cairn.lineage.text.Words;
import java.util.Map;
import java.util.Set;

/** The rewrites that apply after an operand: each operator and suffix becomes one that JSqlParser knows. */
final class Operators {
    private static final Set<String> OPERATOR_SYMBOLS =
            Words.of("+ - * / % ^ & | ~ ! @ # < > = <= >= <> != == <=> || -> ->> :=");
    private static final Set<String> SIGNS = Words.of("+ -");
    private static final Set<String> EQUALITIES = Words.of("= == <=>");
    private static final Set<String> COMPARISONS =
            Words.of("< > <= >= <> != !< !> ^= ~ ~* !~ !~* ~~ ~~* !~~ !~~* ~~~ @> <@ && @@ ^@ @");
    private static final Set<String> COMPARING_WORDS =
            Words.of("LIKE ILIKE RLIKE REGEXP GLOB MATCH SIMILAR BETWEEN IN OVERLAPS MEMBER SOUNDS");
    private static final Set<String> COMPARISON_OPTIONS = Words.of("TO OF LIKE SYMMETRIC ASYMMETRIC");
    private static final Set<String> COMPUTING_WORDS = Words.of("DIV MOD ESCAPE UESCAPE");
    private static final Set<String> TESTS =
            Words.of("NULL TRUE FALSE UNKNOWN JSON DOCUMENT OF NORMALIZED NFC NFD NFKC NFKD");
    private static final Set<String> TEST_OPTIONS = Words.of("VALUE SCALAR ARRAY OBJECT NORMALIZED");
    private static final Set<String> NULL_TESTS = Words.of("ISNULL NOTNULL");

    private static final Map<String, Rewrite> BY_FIRST_WORD = Map.ofEntries(
            entry("AND", Operators::logical),
            entry("OR", Operators::logical),
            entry("XOR", Operators::logical),
            entry("NOT", Operators::negated),
            entry("IS", Operators::test),
            entry("::", Operators::cast),
            entry("[", Operators::subscript),
            entry(".", Operators::field),
            entry(":", Operators::path),
            entry("(", (rewriter, cursor) -> cursor.accept("(", "+", ")")),
            entry("AT", Operators::timeZone),
            entry("COLLATE", Operators::collation),
            entry("OPERATOR", Operators::qualifiedOperator),
            entry("AGAINST", Operators::against));

    private Operators() {}

    /** Rewrites the operator or suffix that comes next. False where the expression ends. */
    static boolean rewrite(Rewriter rewriter, Cursor cursor) {
        Rewrite special = BY_FIRST_WORD.get(cursor.peek().word());
        if (special != null) {
            return special.apply(rewriter, cursor);
        }
        return !cursor.atEnd() && (symbols(rewriter, cursor) || word(rewriter, cursor) || timeUnit(rewriter, cursor));
    }

    /** Whether an operator that is spelt as a word comes next. */
    static boolean atWord(Cursor cursor) {
        return cursor.atAny(COMPARING_WORDS) || cursor.at("IS") || cursor.at("NOT");
    }

    /** Takes a run of symbols for one operator, since PostgreSQL lets users invent them. */
    private static boolean symbols(Rewriter rewriter, Cursor cursor) {
        if (cursor.peek().kind() == Token.Kind.PLACEHOLDER && cursor.remaining() > 1) {
            // The JSON operators ?, ?| and ?&, or Databricks' lenient cast ?::.
            cursor.advance(1);
            if (cursor.at("::")) {
                return cast(rewriter, cursor);
            }
            cursor.skipAll(OPERATOR_SYMBOLS);
            rewriter.compares(false);
            return true;
        }
        if (!cursor.atAny(OPERATOR_SYMBOLS)) {
            return false;
        }
        StringBuilder symbols = new StringBuilder(cursor.next().word());
        while (cursor.atAny(OPERATOR_SYMBOLS) && !cursor.atAny(SIGNS) && !cursor.at("%", "S") && !cursor.at("%", "(")) {
            symbols.append(cursor.next().word());
        }
        String operator = symbols.toString();
        if (operator.equals("@") && cursor.peek().kind() == Token.Kind.PLACEHOLDER) {
            cursor.advance(1);
        }
        if (EQUALITIES.contains(operator) || COMPARISONS.contains(operator)) {
            rewriter.compares(EQUALITIES.contains(operator));
        } else {
            rewriter.computes();
        }
        if (operator.equals("!") && !Keywords.startsOperand(cursor.peek())) {
            rewriter.constantOperand();
        }
        return true;
    }

    private static boolean word(Rewriter rewriter, Cursor cursor) {
        if (cursor.acceptAny(NULL_TESTS)) {
            rewriter.compares(false);
            rewriter.constantOperand();
        } else if (!Keywords.startsOperand(cursor.peek(1)) || cursor.peek(2).is("MODE")) {
            return false;
        } else if (cursor.acceptAny(COMPARING_WORDS)) {
            cursor.skipAll(COMPARISON_OPTIONS);
            rewriter.compares(false);
        } else if (cursor.acceptAny(COMPUTING_WORDS)) {
            rewriter.computes();
        } else {
            return false;
        }
        return true;
    }

    private static boolean timeUnit(Rewriter rewriter, Cursor cursor) {
        if (!rewriter.takesTimeUnit(cursor) || !Types.skipUnit(cursor)) {
            return false;
        }
        while (cursor.peek().isLiteral() && cursor.peek(1).isIn(Keywords.TIME_UNITS)) {
            cursor.advance(2);
        }
        rewriter.endInterval();
        return true;
    }

    private static boolean logical(Rewriter rewriter, Cursor cursor) {
        rewriter.endInterval();
        rewriter.connects(cursor.next().is("AND") ? "AND" : "OR");
        return true;
    }

    private static boolean negated(Rewriter rewriter, Cursor cursor) {
        if (cursor.accept("NOT", "NULL")) {
            rewriter.compares(false);
            rewriter.constantOperand();
            return true;
        }
        return cursor.peek(1).isIn(COMPARING_WORDS) && cursor.accept("NOT") && word(rewriter, cursor);
    }

    /** IS NULL, IS JSON OBJECT, IS DISTINCT FROM and the like. */
    private static boolean test(Rewriter rewriter, Cursor cursor) {
        cursor.advance(1);
        boolean negated = cursor.accept("NOT");
        if (cursor.accept("DISTINCT", "FROM")) {
            rewriter.compares(negated);
            return true;
        }
        rewriter.compares(false);
        if (cursor.atAny(TESTS) && !cursor.peek(1).is(".")) {
            cursor.advance(1);
            cursor.skipParentheses();
            cursor.skipAll(TEST_OPTIONS);
            if (cursor.accept("WITH", "UNIQUE") || cursor.accept("WITHOUT", "UNIQUE")) {
                cursor.accept("KEYS");
            }
            rewriter.constantOperand();
        }
        return true;
    }

    private static boolean cast(Rewriter rewriter, Cursor cursor) {
        while (cursor.accept("::")) {
            Types.skip(cursor);
        }
        rewriter.core.write(":: INT");
        return true;
    }

    private static boolean subscript(Rewriter rewriter, Cursor cursor) {
        rewriter.computes();
        rewriter.groupOperand(cursor.group());
        return true;
    }

    /** {@code (x).field}, or the method call {@code x.f(y)}. */
    private static boolean field(Rewriter rewriter, Cursor cursor) {
        cursor.advance(2);
        rewriter.computes();
        if (!cursor.at("(")) {
            rewriter.constantOperand();
        }
        return true;
    }

    /** {@code payload:user.id}, of which the dots and subscripts are further suffixes. */
    private static boolean path(Rewriter rewriter, Cursor cursor) {
        Token next = cursor.peek(1);
        if (!cursor.has(Feature.COLON_PATHS) || cursor.peek(-1).isLiteral() || !(next.isName() || next.is("["))) {
            return false;
        }
        cursor.advance(1);
        cursor.skip();
        rewriter.computes();
        rewriter.constantOperand();
        return true;
    }

    private static boolean timeZone(Rewriter rewriter, Cursor cursor) {
        if (cursor.accept("AT", "TIME", "ZONE")) {
            rewriter.computes();
            return true;
        }
        return cursor.accept("AT", "LOCAL");
    }

    private static boolean collation(Rewriter rewriter, Cursor cursor) {
        cursor.advance(1);
        if (cursor.peek().isLiteral()) {
            cursor.advance(1);
        } else {
            Names.path(cursor);
        }
        return true;
    }

    private static boolean qualifiedOperator(Rewriter rewriter, Cursor cursor) {
        if (!cursor.peek(1).is("(")) {
            return false;
        }
        cursor.advance(1);
        Cursor operator = cursor.group();
        operator.seek(".");
        return symbols(rewriter, operator);
    }

    /** MySQL's {@code MATCH (a) AGAINST ('words' IN BOOLEAN MODE)}. */
    private static boolean against(Rewriter rewriter, Cursor cursor) {
        if (!cursor.peek(1).is("(")) {
            return false;
        }
        cursor.advance(1);
        rewriter.compares(false);
        rewriter.groupOperand(cursor.group().untilAny(Set.of("IN", "WITH")));
        return true;
    }
}
