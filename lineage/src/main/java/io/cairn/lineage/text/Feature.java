package io.cairn.lineage.text;

import static io.cairn.lineage.Dialect.ANSI;
import static io.cairn.lineage.Dialect.BIGQUERY;
import static io.cairn.lineage.Dialect.DATABRICKS;
import static io.cairn.lineage.Dialect.DUCKDB;
import static io.cairn.lineage.Dialect.MYSQL;
import static io.cairn.lineage.Dialect.POSTGRES;
import static io.cairn.lineage.Dialect.REDSHIFT;
import static io.cairn.lineage.Dialect.SNOWFLAKE;
import static io.cairn.lineage.Dialect.SPARK;
import static io.cairn.lineage.Dialect.TSQL;

import io.cairn.lineage.Dialect;

/** Where the same text means different things in different dialects. Syntax that cannot be misread is open to all. */
public enum Feature {
    BACKSLASH_ESCAPES(SNOWFLAKE, DATABRICKS, SPARK, MYSQL, BIGQUERY, REDSHIFT),
    DOUBLE_QUOTED_STRINGS(DATABRICKS, SPARK, MYSQL, BIGQUERY),
    DOLLAR_QUOTES(SNOWFLAKE, DATABRICKS, SPARK, POSTGRES, REDSHIFT, DUCKDB, ANSI),
    NESTED_COMMENTS(DATABRICKS, SPARK, POSTGRES, TSQL, DUCKDB),
    HASH_COMMENTS(MYSQL, BIGQUERY),
    /** {@code #name} is a temporary table. */
    HASH_NAMES(TSQL, REDSHIFT),
    AT_VARIABLES(MYSQL, TSQL, BIGQUERY, ANSI),
    NAMES_START_WITH_DIGITS(DATABRICKS, SPARK, MYSQL, BIGQUERY),
    /** {@code payload:user.id} reaches into a column. */
    COLON_PATHS(SNOWFLAKE, DATABRICKS, SPARK),
    /** {@code x -> x + 1} as an argument is a function, not a JSON operator. */
    LAMBDAS(SNOWFLAKE, DATABRICKS, SPARK, DUCKDB, ANSI),
    /** Any type's name may stand before a string. */
    ANY_TYPED_LITERAL(POSTGRES, REDSHIFT, DUCKDB),
    /** {@code address.city} may be a field of a column. */
    STRUCTS(DATABRICKS, SPARK, BIGQUERY, REDSHIFT, DUCKDB, ANSI),
    /** A select item or WHERE may use an alias of the same SELECT. Elsewhere that is tried last. */
    LATERAL_ALIASES(SNOWFLAKE, DATABRICKS, SPARK, REDSHIFT, DUCKDB),
    /** A table's alias, used as a value, is its whole row. */
    ROW_VALUES(POSTGRES, BIGQUERY, DUCKDB),
    /** {@code FROM orders o, o.items} unnests a column. */
    PATHS_IN_FROM(BIGQUERY, REDSHIFT),
    /** A CTE may refer to itself without the word RECURSIVE. */
    IMPLICIT_RECURSION(SNOWFLAKE, TSQL, ANSI),
    /** {@code USE x} names a schema, not a database. */
    USE_NAMES_SCHEMA(DATABRICKS, SPARK, MYSQL),
    /** {@code RENAME TO x} leaves the table in its schema, whatever the defaults. */
    RENAME_KEEPS_SCHEMA(DATABRICKS, SPARK, POSTGRES, TSQL, BIGQUERY, REDSHIFT, DUCKDB, ANSI),
    SELECT_INTO_TABLE(POSTGRES, TSQL, REDSHIFT, DUCKDB, ANSI),
    /** A temporary table lies in an ordinary schema, and can be named with it. */
    TEMPORARY_TABLES_IN_SCHEMAS(SNOWFLAKE, MYSQL, ANSI),
    /** A trigger reads the changed rows from tables named INSERTED and DELETED. */
    TRIGGER_TABLES(TSQL),
    UPDATABLE_COMMON_TABLES(TSQL),
    UNPIVOT_NAME_LAST(BIGQUERY, TSQL),
    /** An unnamed call takes the name of its function. */
    CALLS_NAME_COLUMNS(POSTGRES, REDSHIFT);

    private final int dialects;

    Feature(Dialect... dialects) {
        int mask = 0;
        for (Dialect dialect : dialects) {
            mask |= bit(dialect);
        }
        this.dialects = mask;
    }

    public boolean in(Dialect dialect) {
        return (dialects & bit(dialect)) != 0;
    }

    @SuppressWarnings("EnumOrdinal") // The mask never leaves this class.
    private static int bit(Dialect dialect) {
        return 1 << dialect.ordinal();
    }
}
