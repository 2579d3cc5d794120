package io.cairn.catalog.store;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Lines of text by id, in a form that leaves no trace once it is deleted. When SQLite moves a row to another page it
 * may leave a copy behind, which secure_delete never clears. But only a row's first page can move, and here that holds
 * nothing but padding. PostgreSQL compresses the padding away.
 */
public final class ErasableLines {
    static final int PAGE_BYTES = 4_096;

    private ErasableLines() {}

    /** No line may hold a line break. */
    public static String join(Map<Long, String> lines) {
        StringBuilder text = new StringBuilder(" ".repeat(PAGE_BYTES));
        lines.forEach((id, line) -> text.append('\n').append(id).append(' ').append(line));
        return text.toString();
    }

    /** The lines whose ids are wanted. */
    public static Map<Long, String> split(String text, Predicate<Long> wanted) {
        Map<Long, String> lines = new LinkedHashMap<>();
        text.lines().skip(1).forEach(line -> {
            int space = line.indexOf(' ');
            Long id = Long.valueOf(line.substring(0, space));
            if (wanted.test(id)) {
                lines.put(id, line.substring(space + 1));
            }
        });
        return lines;
    }
}
