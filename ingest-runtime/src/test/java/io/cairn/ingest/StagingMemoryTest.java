package io.cairn.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StagingMemoryTest {
    @TempDir
    Path folder;

    @Test
    void aMergeDropsDuplicatesAmongMoreRowsThanFitInItsMemory() {
        String source = "duckdb://" + folder.resolve("source.duckdb");
        String target = "duckdb://" + folder.resolve("target.duckdb");
        TestPipeline.of(MemoryTable.of("id int32"), source, "any").run();
        String rows =
                "query:select md5((range % 600000)::varchar) as id, range as version, repeat(md5(range::varchar), 8) as filler from range(800000)";

        Receipt receipt = TestPipeline.of(source, rows, target, "merged")
                .merge("id")
                .cursor("version")
                .run(request -> request.memoryBytes(128 << 20).threads(2).workFolder(folder));

        assertThat(List.of(receipt.rowsRead(), receipt.rowsWritten())).containsExactly(800_000L, 600_000L);
        assertThat(TestPipeline.contents(target, "query:select min(version), count(distinct id) from merged")
                        .lines())
                .containsExactly("200000|600000");
    }
}
