package io.cairn.catalog.lineage;

import static io.cairn.catalog.jooq.Tables.COLUMN_EDGE;
import static io.cairn.catalog.jooq.Tables.DATASET_COLUMN;
import static io.cairn.catalog.jooq.Tables.DATASET_EDGE;
import static io.cairn.catalog.jooq.Tables.INDIRECT_EDGE;
import static io.cairn.catalog.jooq.Tables.REMOVED_EDGE;

import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.impl.DSL;

/**
 * Conditions that pass over the edges which people removed. They apply when lineage is read, so a removal holds against
 * every producer and can be undone.
 */
public final class Removals {
    public static final Condition DATASET_EDGE_STANDS = stands(DATASET_EDGE.UPSTREAM_ID, DATASET_EDGE.DOWNSTREAM_ID);

    public static final Condition COLUMN_EDGE_STANDS = stands(COLUMN_EDGE.UPSTREAM_ID, COLUMN_EDGE.DOWNSTREAM_ID)
            .and(stands(datasetOf(COLUMN_EDGE.UPSTREAM_ID), datasetOf(COLUMN_EDGE.DOWNSTREAM_ID)));

    public static final Condition INDIRECT_EDGE_STANDS =
            stands(datasetOf(INDIRECT_EDGE.UPSTREAM_ID), INDIRECT_EDGE.DOWNSTREAM_ID);

    private Removals() {}

    private static Condition stands(Field<Long> upstream, Field<Long> downstream) {
        return DSL.notExists(DSL.selectOne()
                .from(REMOVED_EDGE)
                .where(REMOVED_EDGE.UPSTREAM_ID.eq(upstream), REMOVED_EDGE.DOWNSTREAM_ID.eq(downstream)));
    }

    private static Field<Long> datasetOf(Field<Long> columnId) {
        var column = DATASET_COLUMN.as("edge_end");
        return DSL.field(DSL.select(column.DATASET_ID).from(column).where(column.ID.eq(columnId)));
    }
}
