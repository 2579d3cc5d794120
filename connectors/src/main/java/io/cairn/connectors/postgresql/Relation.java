package io.cairn.connectors.postgresql;

import io.cairn.core.schema.DatasetKind;
import java.util.List;
import java.util.StringJoiner;

/**
 * A row of pg_class.
 *
 * @param parent the oid of the table that this is a partition of, or 0
 * @param rows the planner's estimate, negative if the table has never been analysed
 */
record Relation(long oid, List<String> path, char kind, String owner, long parent, long rows, long bytes) {
    /** The relations' oids as the text of an array. */
    static String oids(List<Relation> relations) {
        StringJoiner text = new StringJoiner(",", "{", "}");
        relations.forEach(relation -> text.add(Long.toString(relation.oid())));
        return text.toString();
    }

    boolean isPartitioned() {
        return kind == 'p';
    }

    boolean hasQuery() {
        return kind == 'v' || kind == 'm';
    }

    boolean hasStorage() {
        return kind == 'r' || kind == 'm';
    }

    DatasetKind datasetKind() {
        return switch (kind) {
            case 'v' -> DatasetKind.VIEW;
            case 'm' -> DatasetKind.MATERIALIZED_VIEW;
            case 'f' -> DatasetKind.EXTERNAL_TABLE;
            default -> DatasetKind.TABLE;
        };
    }
}
