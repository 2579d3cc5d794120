package io.cairn.catalog.curation;

import static io.cairn.catalog.jooq.Tables.COLUMN_EDGE;
import static io.cairn.catalog.jooq.Tables.DATASET;
import static io.cairn.catalog.jooq.Tables.DATASET_COLUMN;
import static io.cairn.catalog.jooq.Tables.EVIDENCE;
import static io.cairn.catalog.jooq.Tables.PERSON_TAG;
import static io.cairn.catalog.jooq.Tables.SOURCE_TAG;
import static io.cairn.catalog.jooq.Tables.TAG_DECISION;
import static io.cairn.catalog.jooq.Tables.VERDICT;

import io.cairn.catalog.lineage.Removals;
import io.cairn.catalog.model.LineageOrigin;
import io.cairn.catalog.model.Tag;
import io.cairn.catalog.model.Understanding;
import io.cairn.catalog.store.Batches;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.TableField;

/**
 * Where sensitive tags start and stop.
 *
 * @param roots people's and sources' tags and standing verdicts, on columns that exist
 * @param flipped the verdicts whose stored standing is the opposite of what it should be
 */
record TagRoots(Set<ColumnTag> roots, Set<ColumnTag> rejected, Set<ColumnTag> flipped) {
    static TagRoots read(DSLContext sql, Function<Field<String>, Condition> named) {
        Set<ColumnTag> rejected = rejected(sql, named.apply(TAG_DECISION.NAME));
        Set<ColumnTag> roots = existing(
                sql,
                PERSON_TAG.ASSET_ID,
                PERSON_TAG.NAME,
                named.apply(PERSON_TAG.NAME).and(SensitiveColumns.isSensitive(PERSON_TAG.NAME)));
        roots.addAll(existing(
                sql,
                SOURCE_TAG.ASSET_ID,
                SOURCE_TAG.NAME,
                named.apply(SOURCE_TAG.NAME).and(SourceTags.sensitive())));
        Set<ColumnTag> found = existing(sql, VERDICT.COLUMN_ID, VERDICT.NAME, named.apply(VERDICT.NAME));
        Map<Long, List<Long>> inputs = inputsInViews(sql, found);
        Set<ColumnTag> flipped = new HashSet<>();
        for (var row : sql.select(VERDICT.COLUMN_ID, VERDICT.NAME, VERDICT.STANDING)
                .from(VERDICT)
                .where(named.apply(VERDICT.NAME))) {
            ColumnTag verdict = new ColumnTag(row.value1(), row.value2());
            boolean standing = !rejected.contains(verdict)
                    && !repeats(verdict, inputs.getOrDefault(verdict.columnId(), List.of()), found);
            if (standing != row.value3()) {
                flipped.add(verdict);
            }
            if (standing && found.contains(verdict)) {
                roots.add(verdict);
            }
        }
        return new TagRoots(roots, rejected, flipped);
    }

    static Set<ColumnTag> rejected(DSLContext sql, Condition condition) {
        return sql.select(TAG_DECISION.ASSET_ID, TAG_DECISION.NAME)
                .from(TAG_DECISION)
                .where(TAG_DECISION.DECISION.eq(Tag.Decision.REJECTED.name()), condition)
                .fetchSet(row -> new ColumnTag(row.value1(), row.value2()));
    }

    /**
     * A view has no values of its own, so a verdict that all its inputs share is theirs: it is inherited, and goes when
     * a person rejects it there.
     */
    private static boolean repeats(ColumnTag verdict, List<Long> inputs, Set<ColumnTag> found) {
        return !inputs.isEmpty()
                && inputs.stream().allMatch(input -> found.contains(new ColumnTag(input, verdict.name())));
    }

    private static Set<ColumnTag> existing(
            DSLContext sql, TableField<?, Long> columnId, Field<String> name, Condition condition) {
        return sql.select(columnId, name)
                .from(columnId.getTable())
                .join(DATASET_COLUMN)
                .on(DATASET_COLUMN.ID.eq(columnId))
                .join(DATASET)
                .on(DATASET.ID.eq(DATASET_COLUMN.DATASET_ID))
                .where(SensitiveColumns.EXISTS, condition)
                .collect(Collectors.mapping(
                        row -> new ColumnTag(row.value1(), row.value2()), Collectors.toCollection(HashSet::new)));
    }

    /** Only of views that were understood in full; another may have inputs that nobody knows of. */
    private static Map<Long, List<Long>> inputsInViews(DSLContext sql, Set<ColumnTag> verdicts) {
        return Batches.fetchGroups(
                verdicts.stream().map(ColumnTag::columnId).collect(Collectors.toSet()),
                batch -> sql.select(COLUMN_EDGE.DOWNSTREAM_ID, COLUMN_EDGE.UPSTREAM_ID)
                        .from(COLUMN_EDGE)
                        .join(EVIDENCE)
                        .on(EVIDENCE.ID.eq(COLUMN_EDGE.EVIDENCE_ID))
                        .where(COLUMN_EDGE.DOWNSTREAM_ID.in(batch), COLUMN_EDGE.CARRIES_VALUES.isTrue())
                        .and(Removals.COLUMN_EDGE_STANDS)
                        .and(COLUMN_EDGE.UPSTREAM_ID.ne(COLUMN_EDGE.DOWNSTREAM_ID))
                        .and(EVIDENCE.ORIGIN.eq(LineageOrigin.VIEW.name()))
                        .and(EVIDENCE.UNDERSTANDING.eq(Understanding.FULL.name()))
                        .fetchGroups(COLUMN_EDGE.DOWNSTREAM_ID, COLUMN_EDGE.UPSTREAM_ID));
    }
}
