package io.cairn.core.schema;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A table, view or the like, whole.
 *
 * @param path the exact names from below the source down to the dataset, such as database, schema, table
 * @param nativeId the source's own id, if it outlasts a rename, is unique in the source and is not soon reused
 * @param partitions the paths of the tables that are folded into this one
 * @param properties further facts to show, such as the partition key
 */
public record DatasetDefinition(
        List<String> path,
        DatasetKind kind,
        @Nullable String nativeId,
        @Nullable String comment,
        @Nullable String owner,
        @Nullable String viewSql,
        @Nullable Long estimatedRows,
        @Nullable Long estimatedBytes,
        List<ColumnDefinition> columns,
        List<KeyDefinition> keys,
        List<List<String>> partitions,
        Map<String, String> properties) {

    public DatasetDefinition {
        path = List.copyOf(path);
        columns = List.copyOf(columns);
        keys = List.copyOf(keys);
        partitions = List.copyOf(partitions);
        properties = properties.isEmpty() ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(properties));
    }

    public static Builder builder(List<String> path, DatasetKind kind) {
        return new Builder(path, kind);
    }

    public String name() {
        return path.get(path.size() - 1);
    }

    public List<String> containerPath() {
        return path.subList(0, path.size() - 1);
    }

    /** Collects a definition. Add columns, keys and partitions in an order that is the same on every crawl. */
    public static final class Builder {
        private final List<String> path;
        private final DatasetKind kind;
        private final List<ColumnDefinition> columns = new ArrayList<>();
        private final List<KeyDefinition> keys = new ArrayList<>();
        private final List<List<String>> partitions = new ArrayList<>();
        private final Map<String, String> properties = new TreeMap<>();
        private @Nullable String nativeId;
        private @Nullable String comment;
        private @Nullable String owner;
        private @Nullable String viewSql;
        private @Nullable Long estimatedRows;
        private @Nullable Long estimatedBytes;

        private Builder(List<String> path, DatasetKind kind) {
            this.path = path;
            this.kind = kind;
        }

        public Builder nativeId(@Nullable String value) {
            nativeId = value;
            return this;
        }

        public Builder comment(@Nullable String value) {
            comment = value;
            return this;
        }

        public Builder owner(@Nullable String value) {
            owner = value;
            return this;
        }

        /** The view's query, or its whole CREATE statement, as the source gives it. */
        public Builder viewSql(@Nullable String value) {
            viewSql = value;
            return this;
        }

        public Builder estimatedRows(@Nullable Long value) {
            estimatedRows = value;
            return this;
        }

        public Builder estimatedBytes(@Nullable Long value) {
            estimatedBytes = value;
            return this;
        }

        public Builder column(ColumnDefinition column) {
            columns.add(column);
            return this;
        }

        public Builder key(KeyDefinition key) {
            keys.add(key);
            return this;
        }

        public Builder partition(List<String> partitionPath) {
            partitions.add(List.copyOf(partitionPath));
            return this;
        }

        public Builder property(String name, String value) {
            properties.put(name, value);
            return this;
        }

        public DatasetDefinition build() {
            return new DatasetDefinition(
                    path,
                    kind,
                    nativeId,
                    comment,
                    owner,
                    viewSql,
                    estimatedRows,
                    estimatedBytes,
                    columns,
                    keys,
                    partitions,
                    properties);
        }
    }
}
