package io.cairn.catalog.curation;

import static io.cairn.catalog.jooq.Tables.PROPAGATED_TAG;
import static io.cairn.catalog.jooq.Tables.VERDICT;

import io.cairn.catalog.model.Tag;
import io.cairn.catalog.store.Batches;
import io.cairn.catalog.store.BulkInsert;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Transaction;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.impl.DSL;

/**
 * Carries sensitive tags along column lineage, across all sources. The result is worked out afresh each time and only
 * the difference is stored, so a tag is withdrawn whatever took its cause away.
 */
public final class Propagation {
    private final Set<ColumnTag> flipped;
    private final Map<ColumnTag, Tag.Inheritance> added;
    private final Set<ColumnTag> removed = new HashSet<>();

    private Propagation(DSLContext sql, Function<Field<String>, Condition> named) {
        TagRoots roots = TagRoots.read(sql, named);
        flipped = roots.flipped();
        added = TagSpread.from(sql, roots);
        for (Record row : sql.selectFrom(PROPAGATED_TAG).where(named.apply(PROPAGATED_TAG.NAME))) {
            ColumnTag stored = new ColumnTag(row.get(PROPAGATED_TAG.COLUMN_ID), row.get(PROPAGATED_TAG.NAME));
            if (!added.remove(stored, toInheritance(row))) {
                removed.add(stored);
            }
        }
    }

    /** To be called after lineage or verdicts change, or assets are retired. Writes nothing if no tag changes. */
    public static void redo(Database database) {
        Function<Field<String>, Condition> all = name -> DSL.noCondition();
        if (!new Propagation(database.sql(), all).changedColumns().isEmpty()) {
            database.write(transaction -> redo(transaction, all));
        }
    }

    /** Redoes the tags whose names meet a condition, as part of a larger write. */
    static void redo(Transaction transaction, Function<Field<String>, Condition> named) {
        new Propagation(transaction.sql(), named).store(transaction);
    }

    static Tag.Inheritance toInheritance(Record row) {
        return new Tag.Inheritance(
                row.get(PROPAGATED_TAG.NAME), row.get(PROPAGATED_TAG.PREVIOUS_ID), row.get(PROPAGATED_TAG.ROOT_ID));
    }

    private Set<Long> changedColumns() {
        return Stream.of(flipped, added.keySet(), removed)
                .flatMap(Set::stream)
                .map(ColumnTag::columnId)
                .collect(Collectors.toSet());
    }

    private void store(Transaction transaction) {
        DSLContext sql = transaction.sql();
        inBatches(
                flipped,
                (name, columnIds) -> sql.update(VERDICT)
                        .set(VERDICT.STANDING, DSL.field(VERDICT.STANDING.isFalse()))
                        .where(VERDICT.NAME.eq(name), VERDICT.COLUMN_ID.in(columnIds))
                        .execute());
        inBatches(
                removed,
                (name, columnIds) -> sql.deleteFrom(PROPAGATED_TAG)
                        .where(PROPAGATED_TAG.NAME.eq(name), PROPAGATED_TAG.COLUMN_ID.in(columnIds))
                        .execute());
        BulkInsert rows = BulkInsert.of(
                PROPAGATED_TAG.COLUMN_ID, PROPAGATED_TAG.NAME, PROPAGATED_TAG.PREVIOUS_ID, PROPAGATED_TAG.ROOT_ID);
        added.forEach((tag, step) -> rows.add(tag.columnId(), tag.name(), step.previousId(), step.rootId()));
        rows.execute(transaction);
        TagEffects.apply(transaction, changedColumns());
    }

    private static void inBatches(Set<ColumnTag> tags, BiConsumer<String, List<Long>> action) {
        tags.stream()
                .collect(Collectors.groupingBy(
                        ColumnTag::name, Collectors.mapping(ColumnTag::columnId, Collectors.toList())))
                .forEach((name, columnIds) -> Batches.of(columnIds).forEach(batch -> action.accept(name, batch)));
    }
}
