package io.cairn.connectors.mysql;

import io.cairn.connectors.contents.ProfileDialect;
import io.cairn.connectors.contents.ValueFamily;

/** Computes in doubles, and compares text by its characters whatever the column's collation. */
final class MySqlDialect implements ProfileDialect {
    /** MariaDB takes 64 common table expressions in a query, and a column needs three. */
    private static final int MAX_COLUMNS = 20;

    @Override
    public String quote(String name) {
        return Server.quote(name);
    }

    @Override
    public String text(String value) {
        return "(cast(" + value + " as char character set utf8mb4) collate utf8mb4_bin)";
    }

    /** Adding zero makes a number of a bit or a year. */
    @Override
    public String comparable(String column, ValueFamily family) {
        return family == ValueFamily.INTEGER ? "(" + column + " + 0)" : ProfileDialect.super.comparable(column, family);
    }

    @Override
    public String number(String value) {
        return "case when abs(%1$s * 1e0) < %2$s then %1$s * 1e0 end".formatted(value, LARGEST_SQUARABLE_DOUBLE);
    }

    @Override
    public String epochSeconds(String value) {
        return "timestampdiff(microsecond, '1970-01-01', " + value + ") / 1e6";
    }

    @Override
    public String length(String text) {
        return "char_length(" + text + ")";
    }

    @Override
    public String sharedTable(String name, String query) {
        return name + " as (" + query + ")";
    }

    @Override
    public int maxColumns() {
        return MAX_COLUMNS;
    }
}
