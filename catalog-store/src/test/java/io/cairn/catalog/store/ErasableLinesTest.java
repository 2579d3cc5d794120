package io.cairn.catalog.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ErasableLinesTest {
    /** In SQLite's file format, a page of a tree starts with its type, and an overflow page with a page's number. */
    @Test
    void noLineLiesInAPageWhoseRowsSqliteMoves(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("catalog.db");
        try (Database database = Database.sqlite(file)) {
            database.write(transaction -> {
                transaction.sql().execute("create table lines (content text)");
                for (int length = 1; length < 1_200; length += 7) {
                    String text = ErasableLines.join(Map.of(1L, "planted".repeat(length)));
                    transaction.sql().execute("insert into lines values (?)", text);
                }
                transaction.eraseDeleted();
            });
        }
        String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);

        assertThat(IntStream.iterate(0, start -> start < bytes.length(), start -> start + ErasableLines.PAGE_BYTES)
                        .mapToObj(start -> bytes.substring(start, start + ErasableLines.PAGE_BYTES))
                        .filter(page -> page.contains("planted"))
                        .map(page -> (int) page.charAt(0)))
                .containsOnly(0);
    }
}
