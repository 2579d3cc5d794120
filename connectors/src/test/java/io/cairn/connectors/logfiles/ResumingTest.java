package io.cairn.connectors.logfiles;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResumingTest {
    private final RecordedHistory history = new RecordedHistory();

    @TempDir
    Path folder;

    private static String entry(int number) {
        return "2024-02-01 17:30:0" + number + " UTC [7] LOG:  statement: select " + number + "\n";
    }

    private void append(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    @Test
    void aFileIsFoundAgainWhenItGrowsIsRenamedOrIsGzipped() throws IOException {
        append("server.log", entry(1));
        assertThat(history.read(folder)).containsExactly("select 1");
        assertThat(history.read(folder)).isEmpty();

        append("server.log", entry(2));
        Path rotated = Files.move(folder.resolve("server.log"), folder.resolve("server.log.1"));
        append("server.log", entry(3));
        assertThat(history.read(folder.resolve("server.log*"))).containsExactly("select 2", "select 3");

        try (OutputStream zipped = new GZIPOutputStream(Files.newOutputStream(folder.resolve("old.gz")))) {
            Files.copy(rotated, zipped);
        }
        Files.writeString(folder.resolve("server.log"), entry(4));
        assertThat(history.read(folder.resolve("**/*"))).containsExactly("select 4");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[7] LOG:  statement: one\n[7] LOG:  statement: two\n[7] LOG:  statement: three\n",
                "{\"query\":\"one\"}\r\n{\"query\":\"two\"}\r\n{\"query\":\"three\"}\r\n",
                "user,query\nann,\"one\"\nann,\"two\"\nann,\"three\"\n"
            })
    void aFileThatIsReadAfterEveryByteGivesEachStatementOnce(String content) throws IOException {
        List<String> all = new ArrayList<>();
        for (String next : content.split("", 0)) {
            append("log", next);
            all.addAll(history.read(folder));
        }

        assertThat(all).containsExactly("one", "two", "three");
    }

    @Test
    void aReadingResumesFromAnyCheckpoint() throws IOException {
        append("log", entry(1) + entry(2) + entry(3));
        history.eager = true;
        history.read(folder);

        RecordedHistory afterCrash = new RecordedHistory();
        afterCrash.positions.putAll(history.checkpoints.get(0));
        assertThat(afterCrash.read(folder)).containsExactly("select 2", "select 3");
    }
}
