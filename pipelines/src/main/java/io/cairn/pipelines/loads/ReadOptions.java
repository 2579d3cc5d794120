package io.cairn.pipelines.loads;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A batch pipeline's {@code source.options}. {@code sql_backend} has no effect, and so no component.
 *
 * @param table {@code source_table}, which may start with {@code query:}
 * @param cursor {@code incremental_key}
 * @param intervalStart as typed: an ISO date or date-time, or a number for a numeric cursor
 * @param parallelism {@code extract_parallelism}
 * @param rowLimit {@code sql_limit}
 * @param pageLimit {@code yield_limit}
 * @param maxNesting {@code max_table_nesting}
 * @param connectorOptions the keys that the source's connector adds
 */
public record ReadOptions(
        String table,
        List<String> primaryKey,
        @Nullable String cursor,
        @Nullable Lookback lookback,
        @Nullable String intervalStart,
        @Nullable String intervalEnd,
        Map<String, TypeHint> typeHints,
        Map<String, MaskRule> masks,
        int pageSize,
        int parallelism,
        @Nullable Long rowLimit,
        @Nullable Long pageLimit,
        List<String> excludedColumns,
        Reflection reflection,
        int maxNesting,
        Map<String, String> connectorOptions) {
    private static final String QUERY_PREFIX = "query:";

    /** {@code sql_reflection_level}. Types are always read in full, since values must arrive exactly. */
    public enum Reflection {
        MINIMAL,
        FULL,
        FULL_WITH_PRECISION
    }

    public ReadOptions {
        primaryKey = List.copyOf(primaryKey);
        typeHints = Collections.unmodifiableMap(new LinkedHashMap<>(typeHints));
        masks = Collections.unmodifiableMap(new LinkedHashMap<>(masks));
        excludedColumns = List.copyOf(excludedColumns);
        connectorOptions = Map.copyOf(connectorOptions);
    }

    /** The SQL of a {@code query:} source, with its placeholders. */
    public Optional<String> query() {
        return table.regionMatches(true, 0, QUERY_PREFIX, 0, QUERY_PREFIX.length())
                ? Optional.of(table.substring(QUERY_PREFIX.length()).strip())
                : Optional.empty();
    }

    public static Builder builder(String table) {
        return new Builder(table);
    }

    /** Starts from the defaults. */
    public static final class Builder {
        private final String table;
        private List<String> primaryKey = List.of();
        private @Nullable String cursor;
        private @Nullable Lookback lookback;
        private @Nullable String intervalStart;
        private @Nullable String intervalEnd;
        private Map<String, TypeHint> typeHints = Map.of();
        private Map<String, MaskRule> masks = Map.of();
        private int pageSize = 50_000;
        private int parallelism = 5;
        private @Nullable Long rowLimit;
        private @Nullable Long pageLimit;
        private List<String> excludedColumns = List.of();
        private Reflection reflection = Reflection.FULL;
        private int maxNesting;
        private Map<String, String> connectorOptions = Map.of();

        private Builder(String table) {
            this.table = table;
        }

        public Builder primaryKey(List<String> value) {
            primaryKey = value;
            return this;
        }

        public Builder cursor(@Nullable String value) {
            cursor = value;
            return this;
        }

        public Builder lookback(@Nullable Lookback value) {
            lookback = value;
            return this;
        }

        public Builder intervalStart(@Nullable String value) {
            intervalStart = value;
            return this;
        }

        public Builder intervalEnd(@Nullable String value) {
            intervalEnd = value;
            return this;
        }

        public Builder typeHints(Map<String, TypeHint> value) {
            typeHints = value;
            return this;
        }

        public Builder masks(Map<String, MaskRule> value) {
            masks = value;
            return this;
        }

        public Builder pageSize(int value) {
            pageSize = value;
            return this;
        }

        public Builder parallelism(int value) {
            parallelism = value;
            return this;
        }

        public Builder rowLimit(@Nullable Long value) {
            rowLimit = value;
            return this;
        }

        public Builder pageLimit(@Nullable Long value) {
            pageLimit = value;
            return this;
        }

        public Builder excludedColumns(List<String> value) {
            excludedColumns = value;
            return this;
        }

        public Builder reflection(Reflection value) {
            reflection = value;
            return this;
        }

        public Builder maxNesting(int value) {
            maxNesting = value;
            return this;
        }

        public Builder connectorOptions(Map<String, String> value) {
            connectorOptions = value;
            return this;
        }

        public ReadOptions build() {
            return new ReadOptions(
                    table,
                    primaryKey,
                    cursor,
                    lookback,
                    intervalStart,
                    intervalEnd,
                    typeHints,
                    masks,
                    pageSize,
                    parallelism,
                    rowLimit,
                    pageLimit,
                    excludedColumns,
                    reflection,
                    maxNesting,
                    connectorOptions);
        }
    }
}
