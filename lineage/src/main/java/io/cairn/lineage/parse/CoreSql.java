package io.cairn.lineage.parse;

import io.cairn.lineage.tree.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * SQL being written for JSqlParser. It holds no name or value of the user's, so no keyword, quote or blank line can
 * mislead the parser: each operand, function and table reference is a numbered stand-in for what was already read.
 */
final class CoreSql {
    private final StringBuilder text = new StringBuilder();
    private final List<Object> standIns = new ArrayList<>();

    void write(String words) {
        text.append(words).append(' ');
    }

    void constant() {
        write("1");
    }

    /** Writes a stand-in, and returns its number. */
    int standIn(Object meaning) {
        standIns.add(meaning);
        text.append('n').append(standIns.size() - 1).append(' ');
        return standIns.size() - 1;
    }

    void redefine(int number, Object meaning) {
        standIns.set(number, meaning);
    }

    <T> T meaningOf(String standIn, Class<T> type) {
        return type.cast(standIns.get(Integer.parseInt(standIn, 1, standIn.length(), 10)));
    }

    /** The one expression that was written, if there is nothing around it to parse. */
    Optional<Expression> loneOperand() {
        return standIns.size() == 1 && "n0 ".contentEquals(text)
                ? Optional.of(meaningOf("n0", Expression.class))
                : Optional.empty();
    }

    int mark() {
        return text.length();
    }

    void resetTo(int mark) {
        text.setLength(mark);
    }

    String text() {
        return text.toString();
    }
}
