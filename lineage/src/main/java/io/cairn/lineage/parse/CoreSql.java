package io.cairn.lineage.parse;

import java.util.ArrayList;
import java.util.List;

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
