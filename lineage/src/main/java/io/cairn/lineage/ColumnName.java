package io.cairn.lineage;

/** A column of a table. */
public record ColumnName(TableName table, String column) {
    /** Stands for the columns of a table whose schema is not known, as {@code SELECT *} reads them. */
    public static final String WILDCARD = "*";

    public boolean isWildcard() {
        return column.equals(WILDCARD);
    }

    @Override
    public String toString() {
        return table + "." + column;
    }
}
