package io.cairn.testing.warehouse;

import java.util.Locale;

/** The warehouses that have a stand-in. */
public enum Vendor {
    SNOWFLAKE('"', "database", "PUBLIC"),
    DATABRICKS('`', "catalog", "default");

    final char quote;
    final String databaseWord;
    final String defaultSchema;

    Vendor(char quote, String databaseWord, String defaultSchema) {
        this.quote = quote;
        this.databaseWord = databaseWord;
        this.defaultSchema = defaultSchema;
    }

    /** The stored name of a table that was named without quotes. */
    public String fold(String name) {
        return this == SNOWFLAKE ? name.toUpperCase(Locale.ROOT) : name.toLowerCase(Locale.ROOT);
    }
}
