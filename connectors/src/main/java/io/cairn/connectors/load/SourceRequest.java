package io.cairn.connectors.load;

import java.util.Map;

/**
 * What to read.
 *
 * @param selector the {@code source_table} as typed (a table, a path or a glob), or the SQL of a query
 * @param isQuery whether it is SQL. Its placeholders are NULL here, which serves to describe it; {@link Scan#query} has
 *     the text to run. A source that has no SQL refuses.
 * @param options those of the keys in {@code Connector.sourceOptions} that the pipeline sets
 */
public record SourceRequest(String selector, boolean isQuery, Map<String, String> options) {
    /** What stands for {@code :interval_start} in the selector. */
    public static final String NO_START = "/* start */ NULL";

    /** What stands for {@code :interval_end} in the selector. */
    public static final String NO_END = "/* end */ NULL";

    public static SourceRequest table(String selector) {
        return new SourceRequest(selector, false, Map.of());
    }
}
