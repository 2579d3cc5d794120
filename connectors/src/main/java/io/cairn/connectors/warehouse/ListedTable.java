package io.cairn.connectors.warehouse;

import io.cairn.core.schema.DatasetDefinition;
import io.cairn.core.schema.DatasetKind;
import java.util.List;
import java.util.Locale;

/**
 * A dataset whose columns have not been read yet.
 *
 * @param type the warehouse's own word for its kind
 */
public record ListedTable(List<String> path, DatasetKind kind, String type, DatasetDefinition.Builder definition) {
    public static ListedTable of(List<String> path, DatasetKind kind, String type) {
        return new ListedTable(
                path,
                kind,
                type,
                DatasetDefinition.builder(path, kind)
                        .property("type", type.replace('_', ' ').toLowerCase(Locale.ROOT)));
    }

    public String schema() {
        return path.get(1);
    }

    public String name() {
        return path.get(2);
    }

    public boolean isView() {
        return kind == DatasetKind.VIEW || kind == DatasetKind.MATERIALIZED_VIEW;
    }
}
