package io.cairn.lineage.text;

import java.util.List;

/** The literals of a statement whose values a reader looked at, by their places among its tokens. */
public record Literals(List<Integer> places, String text) {
    static final Literals NONE = new Literals(List.of(), "");

    /** What another statement of the same shape has in the same places. */
    public String textIn(SqlText other) {
        if (places.isEmpty()) {
            return "";
        }
        StringBuilder found = new StringBuilder();
        for (int place : places) {
            found.append(other.token(place).text()).append(' ');
        }
        return found.toString();
    }

    public boolean areSameIn(SqlText other) {
        return text.equals(textIn(other));
    }
}
