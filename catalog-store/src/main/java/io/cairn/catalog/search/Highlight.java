package io.cairn.catalog.search;

import java.util.List;

/** Plain text, never markup, and the stretches of it that a search matched: in order and apart. */
public record Highlight(String text, List<Range> ranges) {
    /** From {@code start} up to but excluding {@code end}, in UTF-16 units. */
    public record Range(int start, int end) {}
}
