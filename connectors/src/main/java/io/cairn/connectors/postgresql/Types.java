package io.cairn.connectors.postgresql;

import io.cairn.connectors.jdbc.Queries;
import io.cairn.core.schema.LogicalType;
import io.cairn.core.schema.LogicalType.Kind;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/** A database's types, as far as is needed to see through domains, enums and arrays to logical types. */
final class Types {
    /** Leaves out tables' row types and all arrays, two of which come with every table. */
    private static final String TYPES = """
            select oid, typarray, typtype, typname, typbasetype, typtypmod, typnotnull
            from pg_type
            where typrelid = 0 and (typelem = 0 or typlen > 0)
            """;

    /** The length word that the server adds to the modifiers of strings and numerics. */
    private static final int MODIFIER_OFFSET = 4;

    private static final int MICROSECOND_DIGITS = 6;

    /** @param forbidsNull whether the type is a domain declared NOT NULL */
    record Resolved(LogicalType logical, boolean forbidsNull) {}

    private record Type(String category, String name, long base, int baseModifier, boolean notNull) {}

    private final Map<Long, Type> types = new HashMap<>();
    private final Map<Long, Long> elementsOfArrays = new HashMap<>();
    private final Map<Long, Resolved> resolved = new HashMap<>();

    private Types() {}

    static Types read(Queries queries) throws SQLException {
        Types all = new Types();
        queries.forEach(TYPES, row -> {
            all.elementsOfArrays.put(row.getLong(2), row.getLong(1));
            all.types.put(
                    row.getLong(1),
                    new Type(row.getString(3), row.getString(4), row.getLong(5), row.getInt(6), row.getBoolean(7)));
        });
        return all;
    }

    Resolved resolve(long oid, int modifier) {
        long key = oid << Integer.SIZE | Integer.toUnsignedLong(modifier);
        Resolved known = resolved.get(key);
        if (known == null) {
            known = lookThrough(oid, modifier);
            resolved.put(key, known);
        }
        return known;
    }

    private Resolved lookThrough(long oid, int modifier) {
        Long element = elementsOfArrays.get(oid);
        if (element != null) {
            return new Resolved(LogicalType.list(resolve(element, modifier).logical()), false);
        }
        Type type = types.get(oid);
        if (type == null) {
            return new Resolved(LogicalType.of(Kind.OTHER), false);
        }
        return switch (type.category()) {
            case "d" -> {
                Resolved base = resolve(type.base(), type.baseModifier());
                yield new Resolved(base.logical(), type.notNull() || base.forbidsNull());
            }
            case "e" -> new Resolved(LogicalType.of(Kind.STRING), false);
            default -> new Resolved(baseType(type.name(), modifier), false);
        };
    }

    private static LogicalType baseType(String name, int modifier) {
        return switch (name) {
            case "bool" -> LogicalType.of(Kind.BOOLEAN);
            case "int2" -> LogicalType.of(Kind.INT16);
            case "int4" -> LogicalType.of(Kind.INT32);
            case "int8", "oid" -> LogicalType.of(Kind.INT64);
            case "float4" -> LogicalType.of(Kind.FLOAT32);
            case "float8" -> LogicalType.of(Kind.FLOAT64);
            case "numeric" -> modifier < 0 ? LogicalType.of(Kind.DECIMAL) : decimal(modifier - MODIFIER_OFFSET);
            case "text", "varchar", "bpchar", "char", "name", "citext" ->
                modifier < 0 ? LogicalType.of(Kind.STRING) : LogicalType.of(Kind.STRING, modifier - MODIFIER_OFFSET);
            case "bytea" -> LogicalType.of(Kind.BINARY);
            case "uuid" -> LogicalType.of(Kind.UUID);
            case "json", "jsonb" -> LogicalType.of(Kind.JSON);
            case "date" -> LogicalType.of(Kind.DATE);
            case "time" -> LogicalType.of(Kind.TIME, fractionalDigits(modifier));
            case "timestamp" -> LogicalType.of(Kind.TIMESTAMP, fractionalDigits(modifier));
            case "timestamptz" -> LogicalType.of(Kind.TIMESTAMP_TZ, fractionalDigits(modifier));
            case "interval" -> LogicalType.of(Kind.INTERVAL, fractionalDigits(modifier));
            default -> LogicalType.of(Kind.OTHER);
        };
    }

    /** The scale is a signed 11-bit number and may lie outside the precision; the result is widened to contain it. */
    private static LogicalType decimal(int packed) {
        int precision = packed >> 16;
        int scale = ((packed & 0x7ff) ^ 0x400) - 0x400;
        return scale < 0
                ? LogicalType.of(Kind.DECIMAL, precision - scale, 0)
                : LogicalType.of(Kind.DECIMAL, Math.max(precision, scale), scale);
    }

    /** The low 16 bits hold the digits, and are all set when none were declared. */
    private static int fractionalDigits(int modifier) {
        return Math.min(modifier & 0xffff, MICROSECOND_DIGITS);
    }
}
