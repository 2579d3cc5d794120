package io.cairn.testing.warehouse;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A type as DuckDB prints it. The fields of a LIST are its element, and those of a MAP its key and value. */
record DuckType(String name, int precision, int scale, Map<String, DuckType> fields) {
    private static final Pattern SIZED = Pattern.compile("DECIMAL\\((\\d+), ?(\\d+)\\)");
    private static final Pattern FIELD = Pattern.compile("(?s)(?:\"((?:[^\"]|\"\")*)\"|(\\S+)) (.*)");

    private static final Map<String, String> SPARK_NAMES = Map.of(
            "VARCHAR",
            "string",
            "INTEGER",
            "int",
            "BLOB",
            "binary",
            "JSON",
            "variant",
            "TIMESTAMP",
            "timestamp_ntz",
            "TIMESTAMP WITH TIME ZONE",
            "timestamp",
            "HUGEINT",
            "bigint",
            "\"NULL\"",
            "string");

    static DuckType parse(String text) {
        if (text.endsWith("[]")) {
            return new DuckType("LIST", 0, 0, Map.of("element", parse(text.substring(0, text.length() - 2))));
        }
        Matcher sized = SIZED.matcher(text);
        if (sized.matches()) {
            return new DuckType(
                    "DECIMAL", Integer.parseInt(sized.group(1)), Integer.parseInt(sized.group(2)), Map.of());
        }
        if (!text.startsWith("STRUCT(") && !text.startsWith("MAP(")) {
            return new DuckType(text, 0, 0, Map.of());
        }
        Map<String, DuckType> fields = new LinkedHashMap<>();
        for (String part : splitInside(text)) {
            Matcher field = FIELD.matcher(part);
            if (text.startsWith("STRUCT") && field.matches()) {
                fields.put(
                        field.group(1) == null ? field.group(2) : field.group(1).replace("\"\"", "\""),
                        parse(field.group(3)));
            } else {
                fields.put(fields.isEmpty() ? "key" : "value", parse(part));
            }
        }
        return new DuckType(text.substring(0, text.indexOf('(')), 0, 0, fields);
    }

    private static List<String> splitInside(String text) {
        List<String> parts = new ArrayList<>();
        int start = text.indexOf('(') + 1;
        int depth = 0;
        boolean quoted = false;
        for (int index = start; index < text.length(); index++) {
            char character = text.charAt(index);
            quoted ^= character == '"';
            depth += quoted ? 0 : character == '(' ? 1 : character == ')' ? -1 : 0;
            if (!quoted && (depth < 0 || (depth == 0 && character == ','))) {
                parts.add(text.substring(start, index).strip());
                start = index + 1;
            }
        }
        return parts;
    }

    String inSpark() {
        String inner = fields.entrySet().stream()
                .map(field -> (name.equals("STRUCT") ? field.getKey() + ":" : "")
                        + field.getValue().inSpark())
                .collect(Collectors.joining(",", "<", ">"));
        return sparkWord() + (fields.isEmpty() ? "" : inner);
    }

    /** As in Spark's printSchema: the type's word, a remark, and a line for each field. */
    String asSparkTree(int depth, String remark) {
        StringBuilder tree = new StringBuilder(
                Map.of("int", "integer", "bigint", "long").getOrDefault(sparkWord(), sparkWord()) + remark + "\n");
        fields.forEach((field, type) -> tree.append(" |   ".repeat(depth) + " |-- " + field + ": "
                + type.asSparkTree(
                        depth + 1,
                        name.equals("STRUCT")
                                ? " (nullable = true)"
                                : name.equals("LIST")
                                        ? " (containsNull = true)"
                                        : field.equals("key") ? "" : " (valueContainsNull = true)")));
        return tree.toString();
    }

    private String sparkWord() {
        return switch (name) {
            case "DECIMAL" -> "decimal(" + precision + "," + scale + ")";
            case "LIST" -> "array";
            default -> SPARK_NAMES.getOrDefault(name, name.toLowerCase(Locale.ROOT));
        };
    }
}
