package io.cairn.ingest;

import io.cairn.connectors.load.Storage;
import io.cairn.core.schema.LogicalType;
import io.cairn.core.schema.LogicalType.Kind;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Which types hold all the values of which. */
final class Widening {
    private static final Map<Kind, Integer> INTEGER_DIGITS =
            Map.of(Kind.INT8, 3, Kind.INT16, 5, Kind.INT32, 10, Kind.INT64, 19);
    private static final Set<Kind> FLOATS = Set.of(Kind.FLOAT32, Kind.FLOAT64);
    private static final Set<Kind> NESTED = Set.of(Kind.JSON, Kind.LIST, Kind.MAP, Kind.STRUCT);

    private Widening() {}

    static boolean isNumber(LogicalType type) {
        return isInteger(type) || isFloat(type) || type.kind() == Kind.DECIMAL;
    }

    static boolean isInteger(LogicalType type) {
        return INTEGER_DIGITS.containsKey(type.kind());
    }

    private static boolean isFloat(LogicalType type) {
        return FLOATS.contains(type.kind());
    }

    /** Whether a vector of one type serves, as it is, for the other. */
    static boolean sharesVector(LogicalType target, LogicalType source) {
        return Storage.of(target) == Storage.of(source)
                && (Storage.of(target) == Storage.DECIMAL ? target.equals(source) : holds(target, source));
    }

    static boolean holds(LogicalType target, LogicalType source) {
        if (target.equals(source)) {
            return true;
        }
        boolean sameKind = target.kind() == source.kind();
        return switch (target.kind()) {
            case INT8, INT16, INT32, INT64 -> isInteger(source) && wholeDigits(source) <= wholeDigits(target);
            case FLOAT64 -> isFloat(source) || (isInteger(source) && source.kind() != Kind.INT64);
            case DECIMAL ->
                target.parameters().isEmpty()
                        ? isNumber(source)
                        : isBounded(source)
                                && wholeDigits(source) <= wholeDigits(target)
                                && scale(source) <= scale(target);
            case STRING -> target.parameters().isEmpty() || (sameKind && length(source) <= length(target));
            case BINARY -> sameKind && length(source) <= length(target);
            case TIME, TIMESTAMP, TIMESTAMP_TZ ->
                sameKind && Storage.fractionDigits(source) <= Storage.fractionDigits(target);
            case JSON -> NESTED.contains(source.kind());
            case LIST ->
                sameKind
                        && holds(
                                target.fields().get(0).type(),
                                source.fields().get(0).type());
            case OTHER -> true;
            default -> sameKind;
        };
    }

    /** The type that an existing column needs to take new values as well. Numbers and dates never become text. */
    static Optional<LogicalType> wider(LogicalType existing, LogicalType incoming) {
        if (holds(existing, incoming)) {
            return Optional.empty();
        }
        if (isNumber(existing) && isNumber(incoming)) {
            return Optional.of(widerNumber(existing, incoming)).filter(type -> !type.equals(existing));
        }
        boolean gainsTime = existing.kind() == Kind.DATE
                && (incoming.kind() == Kind.TIMESTAMP || incoming.kind() == Kind.TIMESTAMP_TZ);
        return gainsTime
                        || (existing.kind() == incoming.kind()
                                && !NESTED.contains(existing.kind())
                                && holds(incoming, existing))
                ? Optional.of(incoming)
                : Optional.empty();
    }

    private static LogicalType widerNumber(LogicalType existing, LogicalType incoming) {
        if (isInteger(existing) && isInteger(incoming)) {
            return incoming;
        }
        if (isFloat(existing) || (isInteger(existing) && isFloat(incoming))) {
            return LogicalType.of(Kind.FLOAT64);
        }
        if (isFloat(incoming)) {
            return existing;
        }
        if (!isBounded(incoming)) {
            return incoming;
        }
        int scale = Math.max(scale(existing), scale(incoming));
        return LogicalType.of(Kind.DECIMAL, Math.max(wholeDigits(existing), wholeDigits(incoming)) + scale, scale);
    }

    private static boolean isBounded(LogicalType type) {
        return isInteger(type)
                || (type.kind() == Kind.DECIMAL && !type.parameters().isEmpty());
    }

    private static int wholeDigits(LogicalType type) {
        Integer digits = INTEGER_DIGITS.get(type.kind());
        return digits != null ? digits : type.parameters().get(0) - scale(type);
    }

    private static int scale(LogicalType type) {
        return isInteger(type) ? 0 : Storage.scale(type);
    }

    private static int length(LogicalType type) {
        return type.parameters().isEmpty()
                ? Integer.MAX_VALUE
                : type.parameters().get(0);
    }
}
