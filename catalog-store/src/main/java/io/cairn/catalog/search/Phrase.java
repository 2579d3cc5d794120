package io.cairn.catalog.search;

import java.util.List;

/**
 * A stretch of search text without an unquoted space, such as {@code cust}, {@code customer_id} or
 * {@code sales.orders}. Its words must be found together.
 *
 * @param parts the words of each dot-separated part; the last is empty after a trailing dot
 */
record Phrase(List<List<String>> parts) {
    List<String> words() {
        return parts.stream().flatMap(List::stream).toList();
    }

    List<String> name() {
        return parts.get(parts.size() - 1);
    }

    /** The parts before the name, outermost first. */
    List<List<String>> qualifiers() {
        return parts.subList(0, parts.size() - 1);
    }
}
