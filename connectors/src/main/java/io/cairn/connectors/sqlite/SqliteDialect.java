package io.cairn.connectors.sqlite;

import io.cairn.connectors.contents.ProfileDialect;
import io.cairn.connectors.contents.ValueFamily;

/** Any SQLite column may hold a value of any type, so each value is asked for its own. */
final class SqliteDialect implements ProfileDialect {
    /** In double quotes, the name of a column that is gone would be read as a string. */
    @Override
    public String quote(String name) {
        return '`' + name.replace("`", "``") + '`';
    }

    @Override
    public String comparable(String column, ValueFamily family) {
        return column;
    }

    @Override
    public String number(String value) {
        return "case when typeof(%1$s) in ('integer', 'real') and abs(%1$s * 1.0) < %2$s then %1$s * 1.0 end"
                .formatted(value, LARGEST_SQUARABLE_DOUBLE);
    }

    /** Only ISO text: a number may be seconds, milliseconds or a Julian day. */
    @Override
    public String epochSeconds(String value) {
        return "case when typeof(%1$s) = 'text' then unixepoch(%1$s) * 1.0 end".formatted(value);
    }

    @Override
    public String byteLength(String binary) {
        return "length(cast(" + binary + " as blob))";
    }
}
