package io.cairn.profiler.classify;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The names around a column: its table's and its siblings'. */
record Surroundings(ColumnName table, List<ColumnName> siblings) {
    /** Words in a table's name that do not say what its rows are. */
    private static final Set<String> FILLERS = Set.of(
            "list", "info", "data", "detail", "table", "tbl", "view", "v", "vw", "dim", "master", "history", "raw",
            "stg", "copy", "backup", "archive", "old", "new");

    static Surroundings of(NameSplitter splitter, String table, List<String> siblings) {
        return new Surroundings(
                splitter.split(table), siblings.stream().map(splitter::split).toList());
    }

    boolean mention(Phrases phrases) {
        return Stream.concat(Stream.of(table), siblings.stream())
                .anyMatch(name -> !phrases.find(name, NameMatch.Strength.HINT).isEmpty());
    }

    /** Reads {@code name} in the table {@code products} as "product name". */
    ColumnName qualify(ColumnName column) {
        if (!column.isGeneric()) {
            return column;
        }
        List<String> subject = table.words().stream()
                .map(NameSplitter::singular)
                .filter(word -> !FILLERS.contains(word) && !Character.isDigit(word.charAt(0)))
                .toList();
        List<String> words = new ArrayList<>(subject);
        words.addAll(column.words());
        return new ColumnName(words, subject.size());
    }
}
