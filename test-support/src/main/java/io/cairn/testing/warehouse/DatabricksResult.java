package io.cairn.testing.warehouse;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.jspecify.annotations.Nullable;

/** An answer as Databricks sends it: Arrow chunks behind links, or the instruction to move a file. */
final class DatabricksResult {
    private final DatabricksWire wire;
    private final Answer answer;
    private final boolean movesFile;
    private final boolean truncated;
    private final List<List<List<@Nullable Object>>> chunks;

    DatabricksResult(DatabricksWire wire, Answer given) {
        this.wire = wire;
        this.movesFile = !given.transfer().isEmpty();
        this.truncated = given.rows().size() > wire.account.mostResultRows;
        this.answer = !movesFile
                ? given.first(wire.account.mostResultRows)
                : new Answer(
                        given.kind(),
                        List.of("operation", "presignedUrl", "headers", "localFile"),
                        Collections.nCopies(4, DuckType.parse("VARCHAR")),
                        List.of(List.of(
                                given.kind() == Answer.Kind.UPLOAD ? "PUT" : "REMOVE",
                                wire.presign(given.transfer().get(1)),
                                "{}",
                                given.transfer().get(0).toString())),
                        List.of());
        this.chunks = answer.chunks();
    }

    Map<String, Object> manifest() {
        List<Map<String, Object>> columns =
                IntStream.range(0, answer.names().size()).mapToObj(this::column).toList();
        return Map.of(
                "format",
                "ARROW_STREAM",
                "result_compression",
                "NONE",
                "is_volume_operation",
                movesFile,
                "truncated",
                truncated,
                "total_row_count",
                answer.rows().size(),
                "total_chunk_count",
                chunks.size(),
                "chunks",
                IntStream.range(0, chunks.size()).mapToObj(this::extent).toList(),
                "schema",
                Map.of("column_count", columns.size(), "columns", columns));
    }

    Map<String, Object> chunk(int index) {
        if (index >= chunks.size()) {
            return Map.of();
        }
        List<Field> fields =
                IntStream.range(0, answer.names().size()).mapToObj(this::field).toList();
        Map<String, Object> link = new HashMap<>(extent(index));
        link.put("external_link", wire.offer(() -> ArrowChunks.write(fields, chunks.get(index))));
        link.put("expiration", Instant.now().plus(Duration.ofMinutes(15)).toString());
        if (index + 1 < chunks.size()) {
            link.put("next_chunk_index", index + 1);
        }
        return Map.of("external_links", List.of(link));
    }

    private Map<String, Object> extent(int index) {
        return Map.of(
                "chunk_index",
                index,
                "row_offset",
                index * chunks.get(0).size(),
                "row_count",
                chunks.get(index).size(),
                "byte_count",
                1 << 20);
    }

    private Map<String, Object> column(int index) {
        DuckType type = answer.types().get(index);
        String text = type.inSpark().toUpperCase(Locale.ROOT);
        String word = text.replaceFirst("[(<].*", "");
        return Map.of(
                "name",
                answer.names().get(index),
                "position",
                index,
                "type_text",
                text,
                "type_precision",
                type.precision(),
                "type_scale",
                type.scale(),
                "type_name",
                Map.of(
                                "BIGINT",
                                "LONG",
                                "SMALLINT",
                                "SHORT",
                                "TINYINT",
                                "BYTE",
                                "TIMESTAMP_NTZ",
                                "TIMESTAMP",
                                "VARIANT",
                                "STRING")
                        .getOrDefault(word, word));
    }

    private Field field(int index) {
        DuckType type = answer.types().get(index);
        ArrowType arrow = type.name().startsWith("TIMESTAMP")
                ? new ArrowType.Timestamp(
                        org.apache.arrow.vector.types.TimeUnit.MICROSECOND,
                        type.name().equals("TIMESTAMP") ? null : "UTC")
                : ArrowChunks.typeOf(type);
        return new Field(
                answer.names().get(index),
                new FieldType(
                        true,
                        arrow,
                        null,
                        Map.of("Spark:DataType:SqlName", type.inSpark().toUpperCase(Locale.ROOT))),
                List.of());
    }
}
