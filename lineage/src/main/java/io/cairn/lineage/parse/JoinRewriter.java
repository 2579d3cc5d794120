package io.cairn.lineage.parse;

import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Unreadable;
import io.cairn.lineage.text.Words;
import io.cairn.lineage.tree.FromItem;
import io.cairn.lineage.tree.Query;
import java.util.HashSet;
import java.util.Set;

/** Restates a FROM clause in core SQL: standard joins between stand-ins for the table references. */
final class JoinRewriter {
    private static final Set<String> JOIN_WORDS = Words.of("""
            NATURAL INNER LEFT RIGHT FULL OUTER CROSS SEMI ANTI ASOF POSITIONAL DIRECTED HASH LOOP MERGE REMOTE""");
    private static final Set<String> JOINING = Words.of("JOIN APPLY STRAIGHT_JOIN");

    private final Rewriter rewriter;
    private final CoreSql core;
    private final TableReader tables;
    private boolean takesCondition;

    JoinRewriter(Rewriter rewriter) {
        this.rewriter = rewriter;
        this.core = rewriter.core;
        this.tables = new TableReader(rewriter.parsing);
    }

    static boolean atJoin(Cursor cursor) {
        int offset = 0;
        while (cursor.peek(offset).isIn(JOIN_WORDS)) {
            offset++;
        }
        return (cursor.peek(offset).isIn(JOINING) && !cursor.peek(-1).is(".")) || cursor.at("LATERAL", "VIEW");
    }

    void rewrite(Cursor clause) {
        core.standIn(tables.read(clause));
        rewriteJoins(clause);
    }

    void rewriteJoins(Cursor clause) {
        while (!clause.atEnd()) {
            if (clause.accept(",")) {
                if (!clause.atEnd()) {
                    follow(tables.read(clause));
                }
            } else if (clause.accept("LATERAL", "VIEW")) {
                follow(tables.lateralView(clause));
            } else if (atJoin(clause)) {
                core.write(joinKeywords(clause));
                core.standIn(tables.read(clause));
                takesCondition = true;
            } else if (clause.accept("ON")) {
                on(clause.until(JoinRewriter::endsCondition));
            } else if (clause.accept("MATCH_CONDITION")) {
                Cursor condition = clause.group();
                if (clause.accept("USING")) {
                    using(clause);
                }
                on(condition);
            } else if (clause.accept("USING")) {
                using(clause);
            } else if (TableReader.atReshaping(clause)) {
                follow(tables.suffixes(new FromItem.Preceding(), clause));
            } else {
                throw new Unreadable();
            }
        }
    }

    private void follow(FromItem item) {
        core.write("JOIN");
        core.standIn(item);
        takesCondition = true;
    }

    private void on(Cursor condition) {
        if (!takesCondition) {
            // JSqlParser takes no ON after USING, so the condition goes on an empty table.
            follow(new FromItem.Derived(Query.EMPTY));
        }
        core.write("ON");
        rewriter.whole(condition);
    }

    private void using(Cursor clause) {
        String before = "USING (";
        for (String column : Names.columns(clause.group())) {
            core.write(before);
            core.standIn(column);
            before = ",";
        }
        core.write(")");
        takesCondition = false;
        if (clause.accept("AS")) {
            clause.advance(1);
        }
    }

    private static String joinKeywords(Cursor clause) {
        Set<String> words = new HashSet<>();
        while (clause.atAny(JOIN_WORDS)) {
            words.add(clause.next().word());
        }
        clause.advance(1);
        if (words.contains("SEMI") || words.contains("ANTI")) {
            return "LEFT SEMI JOIN";
        }
        String side = words.contains("LEFT") ? "LEFT " : words.contains("RIGHT") ? "RIGHT " : "";
        return (words.contains("NATURAL") ? "NATURAL " : "") + (words.contains("FULL") ? "FULL " : side) + "JOIN";
    }

    private static boolean endsCondition(Cursor cursor) {
        return cursor.at(",")
                || ((cursor.at("ON") || cursor.at("USING") || atJoin(cursor) || TableReader.atReshaping(cursor))
                        && !Keywords.isForcedName(cursor));
    }
}
