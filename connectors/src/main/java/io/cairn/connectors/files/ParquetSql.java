package io.cairn.connectors.files;

import static java.util.stream.Collectors.joining;

import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.JsonText;
import io.cairn.connectors.load.Storage;
import io.cairn.connectors.parquet.ParquetTypes;
import io.cairn.connectors.staging.DuckDbArrow;
import io.cairn.connectors.staging.Staging;
import io.cairn.core.schema.LogicalType;
import java.util.List;

/** DuckDB's SQL for a Parquet value in the form that batches have. Its own JSON would round decimals and escape bytes. */
final class ParquetSql {
    private ParquetSql() {}

    static String select(String value, LogicalType stored, Column delivered) {
        if (delivered.storage() != Storage.TEXT) {
            return value + "::" + DuckDbArrow.sqlType(delivered);
        }
        return ParquetTypes.isNested(stored) ? json(value, stored, 0) : text(value, stored);
    }

    private static String text(String value, LogicalType type) {
        return switch (type.kind()) {
            case BINARY -> "to_base64(" + value + ")";
            case DECIMAL -> "regexp_replace(" + value + "::VARCHAR, '^(-?)\\.', '\\10.')";
            case TIMESTAMP_TZ -> "regexp_replace(" + value + "::VARCHAR, '\\+00$', '+00:00')";
            default -> value + "::VARCHAR";
        };
    }

    /** Null for a null. */
    private static String json(String value, LogicalType type, int depth) {
        String item = "item" + depth;
        List<LogicalType.Field> fields = type.fields();
        String quoted = "to_json(" + text(value, type) + ")::VARCHAR";
        return switch (type.kind()) {
            case LIST ->
                enclose(value, "[", each(value, item, member(item, fields.get(0).type(), depth)), "]");
            case MAP ->
                enclose(
                        value,
                        "{",
                        each(
                                "map_entries(" + value + ")",
                                item,
                                "to_json("
                                        + text(
                                                "(" + item + ").key",
                                                fields.get(0).type()) + ")::VARCHAR || ':' || "
                                        + member(
                                                "(" + item + ").value",
                                                fields.get(1).type(),
                                                depth)),
                        "}");
            case STRUCT ->
                enclose(
                        value,
                        "{",
                        fields.stream()
                                .map(field -> Staging.literal(JsonText.quote(field.name()) + ":") + " || "
                                        + member(
                                                "struct_extract(" + value + ", " + Staging.literal(field.name()) + ")",
                                                field.type(),
                                                depth))
                                .collect(joining(", ", "concat_ws(',', ", ")")),
                        "}");
            case BOOLEAN, INT8, INT16, INT32, INT64, DECIMAL, JSON -> text(value, type);
            case FLOAT32, FLOAT64 ->
                "case when isfinite(" + value + ") then " + text(value, type) + " when isnan(" + value
                        + ") then '\"NaN\"' when " + value + " > 0 then '\"Infinity\"' when " + value
                        + " < 0 then '\"-Infinity\"' end";
            default -> quoted;
        };
    }

    private static String member(String value, LogicalType type, int depth) {
        return "coalesce(" + json(value, type, depth + 1) + ", 'null')";
    }

    private static String each(String list, String item, String text) {
        return "coalesce(array_to_string(list_transform(" + list + ", lambda " + item + ": " + text + "), ','), '')";
    }

    private static String enclose(String value, String open, String members, String close) {
        return "case when " + value + " is not null then '" + open + "' || " + members + " || '" + close + "' end";
    }
}
