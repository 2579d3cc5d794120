package io.cairn.connectors.sqlite;

import io.cairn.core.schema.LogicalType;
import io.cairn.core.schema.LogicalType.Kind;
import java.util.Locale;

/** What a declared type means. SQLite enforces no lengths or precisions, so none is carried over. */
final class SqliteTypes {
    private SqliteTypes() {}

    static LogicalType logical(String declared) {
        int open = declared.indexOf('(');
        String name =
                (open < 0 ? declared : declared.substring(0, open)).strip().toUpperCase(Locale.ROOT);
        return LogicalType.of(
                switch (name) {
                    case "BOOLEAN", "BOOL" -> Kind.BOOLEAN;
                    case "NUMERIC", "DECIMAL" -> Kind.DECIMAL;
                    case "DATE" -> Kind.DATE;
                    case "TIME" -> Kind.TIME;
                    case "DATETIME", "TIMESTAMP" -> Kind.TIMESTAMP;
                    case "TIMESTAMPTZ" -> Kind.TIMESTAMP_TZ;
                    case "JSON" -> Kind.JSON;
                    case "UUID" -> Kind.UUID;
                    default -> byAffinity(name);
                });
    }

    /** SQLite's own rules, in its order. */
    private static Kind byAffinity(String name) {
        if (name.contains("INT")) {
            return Kind.INT64;
        }
        if (name.contains("CHAR") || name.contains("CLOB") || name.contains("TEXT")) {
            return Kind.STRING;
        }
        if (name.contains("BLOB")) {
            return Kind.BINARY;
        }
        return name.contains("REAL") || name.contains("FLOA") || name.contains("DOUB") ? Kind.FLOAT64 : Kind.OTHER;
    }
}
