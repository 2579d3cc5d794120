package io.cairn.core.schema;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.Fqn;
import io.cairn.core.schema.LogicalType.Field;
import io.cairn.core.schema.LogicalType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reads the text form of a {@link LogicalType}. */
final class LogicalTypeParser {
    private final String text;
    private int position;

    LogicalTypeParser(String text) {
        this.text = text;
    }

    LogicalType parse() {
        try {
            LogicalType type = type();
            if (position < text.length()) {
                throw new IllegalArgumentException("text follows the type");
            }
            return type;
        } catch (IllegalArgumentException e) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "'" + text + "' is not a logical type (at character " + position + ").",
                    e);
        }
    }

    private LogicalType type() {
        Kind kind = Kind.valueOf(word().toUpperCase(Locale.ROOT));
        if (!accept('<')) {
            return LogicalType.of(kind, parameters());
        }
        LogicalType nested = switch (kind) {
            case LIST -> LogicalType.list(type());
            case MAP -> {
                LogicalType key = type();
                expect(',');
                yield LogicalType.map(key, type());
            }
            case STRUCT -> LogicalType.struct(fields());
            default -> throw new IllegalArgumentException(kind + " is not nested");
        };
        expect('>');
        return nested;
    }

    private Integer[] parameters() {
        List<Integer> parameters = new ArrayList<>();
        if (accept('(')) {
            do {
                parameters.add(Integer.valueOf(word()));
            } while (accept(','));
            expect(')');
        }
        return parameters.toArray(new Integer[0]);
    }

    private List<Field> fields() {
        List<Field> fields = new ArrayList<>();
        while (!text.startsWith(">", position)) {
            if (!fields.isEmpty()) {
                expect(',');
            }
            String name = fieldName();
            expect(':');
            fields.add(new Field(name, type()));
        }
        return fields;
    }

    private String fieldName() {
        int start = position;
        boolean quoted = false;
        while (position < text.length() && (quoted || text.charAt(position) != ':')) {
            quoted ^= text.charAt(position++) == '"';
        }
        return Fqn.parse(text.substring(start, position)).name();
    }

    private String word() {
        int start = position;
        while (position < text.length() && "<>(),".indexOf(text.charAt(position)) < 0) {
            position++;
        }
        return text.substring(start, position);
    }

    private boolean accept(char expected) {
        boolean found = position < text.length() && text.charAt(position) == expected;
        if (found) {
            position++;
        }
        return found;
    }

    private void expect(char expected) {
        if (!accept(expected)) {
            throw new IllegalArgumentException("expected " + expected);
        }
    }
}
