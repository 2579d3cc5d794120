package io.cairn.lineage.resolve;

import io.cairn.lineage.TableName;
import io.cairn.lineage.TableSchema;

/** The answer to a {@link Lookup}. */
public record KnownTable(TableSchema schema, boolean temporary) {
    public TableName name() {
        return schema.name();
    }
}
