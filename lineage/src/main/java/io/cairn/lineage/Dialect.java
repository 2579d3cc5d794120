package io.cairn.lineage;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.NameCase;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** A kind of SQL. Later releases add dialects. */
public enum Dialect {
    SNOWFLAKE(NameCase.UPPER),
    DATABRICKS(NameCase.INSENSITIVE),
    SPARK(NameCase.INSENSITIVE),
    POSTGRES(NameCase.LOWER),
    MYSQL(NameCase.INSENSITIVE),
    TSQL(NameCase.INSENSITIVE),
    BIGQUERY(NameCase.INSENSITIVE),
    REDSHIFT(NameCase.INSENSITIVE),
    DUCKDB(NameCase.INSENSITIVE),
    /** Standard SQL, read leniently. Also serves SQLite. */
    ANSI(NameCase.INSENSITIVE);

    private final NameCase nameCase;

    Dialect(NameCase nameCase) {
        this.nameCase = nameCase;
    }

    /** Finds a dialect by its name, in any case. */
    public static Dialect parse(String name) {
        for (Dialect dialect : values()) {
            if (dialect.name().equalsIgnoreCase(name)) {
                return dialect;
            }
        }
        String known = Arrays.stream(values()).map(Dialect::id).collect(Collectors.joining(", "));
        throw new CairnException(ErrorCode.INVALID_ARGUMENT, "Unknown dialect '" + name + "'. Use one of: " + known);
    }

    /** The name as users write it, such as {@code snowflake}. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    public NameCase nameCase() {
        return nameCase;
    }
}
