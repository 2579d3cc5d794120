package io.cairn.testing.warehouse;

import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.jspecify.annotations.Nullable;

/** An answer as Snowflake sends it: queries as Arrow, all chunks but the first by link; the rest as JSON. */
record SnowflakeResult(Wire wire, Answer answer) {
    static final List<Map<String, Object>> PARAMETERS = Map.<String, Object>of(
                    "AUTOCOMMIT",
                    true,
                    "TIMEZONE",
                    "UTC",
                    "CLIENT_RESULT_CHUNK_SIZE",
                    48,
                    "CLIENT_MEMORY_LIMIT",
                    128,
                    "CLIENT_PREFETCH_THREADS",
                    2,
                    "CLIENT_TELEMETRY_ENABLED",
                    false)
            .entrySet()
            .stream()
            .map(entry -> Map.of("name", entry.getKey(), "value", entry.getValue()))
            .toList();

    Map<String, Object> data() {
        Map<String, Object> data =
                new HashMap<>(Map.of("queryId", UUID.randomUUID().toString(), "version", 1, "parameters", PARAMETERS));
        if (answer.kind() == Answer.Kind.UPLOAD) {
            answer.transfer().get(1).toFile().mkdirs();
            data.putAll(Map.of(
                    "command",
                    "UPLOAD",
                    "src_locations",
                    List.of(answer.transfer().get(0).toString()),
                    "parallel",
                    1,
                    "autoCompress",
                    false,
                    "overwrite",
                    true,
                    "sourceCompression",
                    "none",
                    "stageInfo",
                    Map.of(
                            "locationType",
                            "LOCAL_FS",
                            "location",
                            answer.transfer().get(1).toString(),
                            "creds",
                            Map.of())));
            return data;
        }
        List<Field> fields = IntStream.range(0, answer.names().size())
                .mapToObj(
                        index -> field(answer.names().get(index), answer.types().get(index)))
                .toList();
        data.put("rowtype", fields.stream().map(SnowflakeResult::describe).toList());
        data.put("total", answer.rows().size());
        data.put(
                "statementTypeId",
                answer.kind() == Answer.Kind.COUNT ? 0x3100 : answer.kind() == Answer.Kind.DONE ? 0x6000 : 0x1000);
        if (answer.kind() != Answer.Kind.QUERY) {
            data.put(
                    "rowset",
                    answer.rows().stream()
                            .map(row -> row.stream()
                                    .map(cell -> Objects.toString(cell, null))
                                    .toList())
                            .toList());
            return data;
        }
        List<List<List<@Nullable Object>>> chunks = answer.chunks();
        data.put("queryResultFormat", "arrow");
        data.put(
                "rowsetBase64",
                chunks.isEmpty() ? "" : Base64.getEncoder().encodeToString(ArrowChunks.write(fields, chunks.get(0))));
        if (chunks.size() > 1) {
            data.put(
                    "chunks",
                    chunks.stream()
                            .skip(1)
                            .map(rows -> Map.of(
                                    "url",
                                    wire.offer(() -> ArrowChunks.write(fields, rows)),
                                    "rowCount",
                                    rows.size(),
                                    "uncompressedSize",
                                    1 << 20))
                            .toList());
        }
        return data;
    }

    private static Map<String, Object> describe(Field field) {
        Map<String, String> facts = field.getMetadata();
        return Map.of(
                "name",
                field.getName(),
                "nullable",
                true,
                "type",
                facts.getOrDefault("logicalType", "").toLowerCase(Locale.ROOT),
                "precision",
                Integer.valueOf(facts.get("precision")),
                "scale",
                Integer.valueOf(facts.get("scale")),
                "length",
                16_777_216);
    }

    private static Field field(String name, DuckType type) {
        String logical = switch (type.name()) {
            case "TINYINT", "SMALLINT", "INTEGER", "BIGINT", "HUGEINT", "DECIMAL" -> "FIXED";
            case "DOUBLE" -> "REAL";
            case "BOOLEAN", "DATE", "TIME" -> type.name();
            case "TIME_NS" -> "TIME";
            case "BLOB" -> "BINARY";
            case "TIMESTAMP", "TIMESTAMP_NS" -> "TIMESTAMP_NTZ";
            case "TIMESTAMP WITH TIME ZONE" -> "TIMESTAMP_LTZ";
            case "JSON", "STRUCT", "LIST", "MAP" -> "VARIANT";
            default -> "TEXT";
        };
        Map<String, String> facts = Map.of(
                "logicalType",
                logical,
                "precision",
                Integer.toString(type.precision() == 0 ? 18 : type.precision()),
                "scale",
                Integer.toString(logical.startsWith("TIME") ? 9 : type.scale()));
        return logical.startsWith("TIMESTAMP")
                ? new Field(
                        name,
                        new FieldType(true, ArrowType.Struct.INSTANCE, null, facts),
                        List.of(
                                Field.nullable("epoch", new ArrowType.Int(64, true)),
                                Field.nullable("fraction", new ArrowType.Int(32, true))))
                : new Field(name, new FieldType(true, ArrowChunks.typeOf(type), null, facts), List.of());
    }
}
