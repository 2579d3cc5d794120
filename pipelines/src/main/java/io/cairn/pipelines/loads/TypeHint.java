package io.cairn.pipelines.loads;

import io.cairn.connectors.load.Storage;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.LogicalType;
import io.cairn.core.schema.LogicalType.Kind;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A value of {@code type_hints}: the type that a source column is converted to. */
public record TypeHint(LogicalType type) {
    private static final Pattern DECIMAL = Pattern.compile("decimal\\( *(\\d{1,2}) *(?:, *(\\d{1,2}) *)?\\)");
    private static final Map<String, Kind> KINDS = Map.of(
            "text",
            Kind.STRING,
            "bigint",
            Kind.INT64,
            "bool",
            Kind.BOOLEAN,
            "timestamp",
            Kind.TIMESTAMP_TZ,
            "date",
            Kind.DATE,
            "time",
            Kind.TIME,
            "decimal",
            Kind.DECIMAL,
            "double",
            Kind.FLOAT64,
            "binary",
            Kind.BINARY,
            "json",
            Kind.JSON);

    /** Throws {@link CairnException} if the text names no type. */
    public static TypeHint parse(String text) {
        String name = text.strip().toLowerCase(Locale.ROOT);
        Kind kind = KINDS.get(name);
        if (kind != null) {
            return new TypeHint(LogicalType.of(kind));
        }
        Matcher decimal = DECIMAL.matcher(name);
        if (!decimal.matches()) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "'" + text + "' is not a type hint. Use one of: " + String.join(", ", new TreeSet<>(KINDS.keySet()))
                            + ", decimal(p,s).");
        }
        int precision = Integer.parseInt(decimal.group(1));
        int scale = decimal.group(2) == null ? 0 : Integer.parseInt(decimal.group(2));
        if (precision < 1 || precision > Storage.MAX_DECIMAL_DIGITS || scale > precision) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "'" + text + "' needs a precision of 1 to 38, and a scale that is no larger.");
        }
        return new TypeHint(LogicalType.of(Kind.DECIMAL, precision, scale));
    }

    /** What {@link #parse} reads. */
    @Override
    public String toString() {
        return KINDS.entrySet().stream()
                .filter(entry -> LogicalType.of(entry.getValue()).equals(type))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(type.toString());
    }
}
