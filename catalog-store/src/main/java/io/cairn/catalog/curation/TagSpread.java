package io.cairn.catalog.curation;

import static io.cairn.catalog.jooq.Tables.COLUMN_EDGE;
import static io.cairn.catalog.jooq.Tables.DATASET;
import static io.cairn.catalog.jooq.Tables.DATASET_COLUMN;
import static io.cairn.catalog.jooq.Tables.EVIDENCE;
import static java.util.Objects.requireNonNull;

import io.cairn.catalog.lineage.Removals;
import io.cairn.catalog.model.LineageOrigin;
import io.cairn.catalog.model.Tag;
import io.cairn.catalog.store.Batches;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;

/**
 * Walks from the roots along the edges that carry values, level by level, so each tag arrives by a shortest path. The
 * order is fixed, so that the same catalog gives the same paths.
 */
final class TagSpread {
    private final DSLContext sql;
    private final TagRoots start;
    private final Map<Long, Set<Long>> targets = new HashMap<>();
    private final Map<ColumnTag, Tag.Inheritance> inherited = new HashMap<>();

    private TagSpread(DSLContext sql, TagRoots start) {
        this.sql = sql;
        this.start = start;
    }

    /** A root is among them if another root's tag reaches it. */
    static Map<ColumnTag, Tag.Inheritance> from(DSLContext sql, TagRoots start) {
        TagSpread spread = new TagSpread(sql, start);
        List<ColumnTag> level = start.roots().stream()
                .sorted(Comparator.comparingLong(ColumnTag::columnId))
                .toList();
        while (!level.isEmpty()) {
            level = spread.passOn(level);
        }
        return spread.inherited;
    }

    private List<ColumnTag> passOn(List<ColumnTag> level) {
        readTargets(level.stream()
                .map(ColumnTag::columnId)
                .filter(id -> !targets.containsKey(id))
                .collect(Collectors.toSet()));
        List<ColumnTag> next = new ArrayList<>();
        for (ColumnTag tag : level) {
            long rootId = start.roots().contains(tag)
                    ? tag.columnId()
                    : requireNonNull(inherited.get(tag)).rootId();
            Tag.Inheritance step = new Tag.Inheritance(tag.name(), tag.columnId(), rootId);
            for (long target : targetsOf(tag.columnId())) {
                ColumnTag reached = new ColumnTag(target, tag.name());
                boolean taken = target != rootId
                        && !start.rejected().contains(reached)
                        && inherited.putIfAbsent(reached, step) == null;
                if (taken && !start.roots().contains(reached)) {
                    next.add(reached);
                }
            }
        }
        return next;
    }

    /** A nested field's values also go into the column that holds it. */
    private void readTargets(Set<Long> columnIds) {
        NestedColumns.outermost(sql, columnIds)
                .forEach((field, column) -> targetsOf(field).add(column));
        for (List<Long> batch : Batches.of(columnIds)) {
            sql.select(COLUMN_EDGE.UPSTREAM_ID, COLUMN_EDGE.DOWNSTREAM_ID)
                    .from(COLUMN_EDGE)
                    .join(DATASET_COLUMN)
                    .on(DATASET_COLUMN.ID.eq(COLUMN_EDGE.DOWNSTREAM_ID))
                    .join(DATASET)
                    .on(DATASET.ID.eq(DATASET_COLUMN.DATASET_ID))
                    .where(COLUMN_EDGE.UPSTREAM_ID.in(batch), COLUMN_EDGE.CARRIES_VALUES.isTrue())
                    .and(SensitiveColumns.EXISTS)
                    .and(Removals.COLUMN_EDGE_STANDS)
                    .andNot(isOverruled())
                    .forEach(row -> targetsOf(row.value1()).add(row.value2()));
        }
    }

    private Set<Long> targetsOf(long columnId) {
        return targets.computeIfAbsent(columnId, id -> new TreeSet<>());
    }

    /** A source that reports an edge does not say whether values are masked or counted on it, which a statement's SQL does. */
    private static Condition isOverruled() {
        var other = COLUMN_EDGE.as("other");
        Function<Field<Long>, Condition> isReported = evidence -> DSL.exists(DSL.selectOne()
                .from(EVIDENCE)
                .where(EVIDENCE.ID.eq(evidence), EVIDENCE.ORIGIN.eq(LineageOrigin.SOURCE.name())));
        return isReported
                .apply(COLUMN_EDGE.EVIDENCE_ID)
                .andExists(DSL.selectOne()
                        .from(other)
                        .where(
                                other.UPSTREAM_ID.eq(COLUMN_EDGE.UPSTREAM_ID),
                                other.DOWNSTREAM_ID.eq(COLUMN_EDGE.DOWNSTREAM_ID))
                        .andNot(isReported.apply(other.EVIDENCE_ID)));
    }
}
