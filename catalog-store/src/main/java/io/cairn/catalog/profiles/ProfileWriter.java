package io.cairn.catalog.profiles;

import static io.cairn.catalog.jooq.Tables.COLUMN_PROFILE;
import static io.cairn.catalog.jooq.Tables.DATASET;
import static io.cairn.catalog.jooq.Tables.DATASET_COLUMN;
import static io.cairn.catalog.jooq.Tables.DATASET_PROFILE;
import static io.cairn.catalog.jooq.Tables.PROFILE_FIGURES;
import static io.cairn.catalog.jooq.Tables.PROFILE_STATE;

import io.cairn.catalog.curation.SensitiveColumns;
import io.cairn.catalog.curation.ValuePurge;
import io.cairn.catalog.model.ColumnProfile;
import io.cairn.catalog.model.DatasetProfile;
import io.cairn.catalog.model.Figures;
import io.cairn.catalog.store.Batches;
import io.cairn.catalog.store.BulkInsert;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.ErasableLines;
import io.cairn.catalog.store.Transaction;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** The one way by which values from a source enter the store. */
public final class ProfileWriter {
    private final Database database;

    public ProfileWriter(Database database) {
        this.database = database;
    }

    /**
     * Makes this the dataset's current profile, and thins its history. Which columns are sensitive is decided in the
     * same transaction, so a tag that was added while the profile was being computed is obeyed.
     *
     * @param marker see {@link ProfileState}
     */
    public void save(
            long datasetId,
            DatasetProfile profile,
            List<ColumnProfile> columns,
            @Nullable String marker,
            String basis) {
        database.write(transaction -> {
            DSLContext sql = transaction.sql();
            long id = transaction.nextId();
            sql.insertInto(DATASET_PROFILE)
                    .set(DATASET_PROFILE.ID, id)
                    .set(DATASET_PROFILE.DATASET_ID, datasetId)
                    .set(DATASET_PROFILE.PROFILED_AT, profile.profiledAt().toEpochMilli())
                    .set(DATASET_PROFILE.ROW_COUNT, profile.rowCount())
                    .set(DATASET_PROFILE.ROW_COUNT_EXACT, profile.rowCountExact())
                    .set(DATASET_PROFILE.ESTIMATED, profile.estimated())
                    .set(DATASET_PROFILE.SAMPLED_ROWS, profile.sampledRows())
                    .execute();
            insertColumns(transaction, id, columns, SensitiveColumns.within(sql, List.of(datasetId)));
            markVisited(transaction, List.of(datasetId));
            sql.update(PROFILE_STATE)
                    .set(PROFILE_STATE.PROFILE_ID, id)
                    .set(PROFILE_STATE.MARKER, marker)
                    .set(PROFILE_STATE.BASIS, basis)
                    .where(PROFILE_STATE.DATASET_ID.eq(datasetId))
                    .execute();
            thin(sql, datasetId, profile.profiledAt());
        });
    }

    /** Records that the datasets had their turn, though no new profile came of it. */
    public void markVisited(Collection<Long> datasetIds) {
        if (!datasetIds.isEmpty()) {
            database.write(transaction -> markVisited(transaction, datasetIds));
        }
    }

    /** Reduces the source's retired columns to counts, since no later tag could reach them through lineage. */
    public void purgeRetired(long sourceId) {
        Set<Long> retired = database.sql()
                .select(DATASET_COLUMN.ID)
                .from(DATASET_COLUMN)
                .join(DATASET)
                .on(DATASET.ID.eq(DATASET_COLUMN.DATASET_ID))
                .where(DATASET.ID.in(DSL.select(PROFILE_STATE.DATASET_ID).from(PROFILE_STATE)))
                .and(DATASET.SOURCE_ID.eq(sourceId))
                .and(DATASET.RETIRED_AT.isNotNull().or(DATASET_COLUMN.RETIRED_AT.isNotNull()))
                .andExists(DSL.selectOne()
                        .from(COLUMN_PROFILE)
                        .where(COLUMN_PROFILE.COLUMN_ID.eq(DATASET_COLUMN.ID), COLUMN_PROFILE.WITHHELD.isNull()))
                .fetchSet(DATASET_COLUMN.ID);
        if (!retired.isEmpty()) {
            database.write(transaction -> ValuePurge.apply(transaction, retired, ColumnProfile.Withheld.RETIRED));
        }
    }

    private static void insertColumns(
            Transaction transaction, long profileId, List<ColumnProfile> columns, Set<Long> sensitive) {
        BulkInsert counts = BulkInsert.of(
                COLUMN_PROFILE.PROFILE_ID,
                COLUMN_PROFILE.COLUMN_ID,
                COLUMN_PROFILE.NULL_COUNT,
                COLUMN_PROFILE.DISTINCT_COUNT,
                COLUMN_PROFILE.WITHHELD,
                COLUMN_PROFILE.PROBLEM);
        Map<Long, String> figures = new LinkedHashMap<>();
        for (ColumnProfile column : columns) {
            ColumnProfile.Withheld withheld =
                    sensitive.contains(column.columnId()) ? ColumnProfile.Withheld.SENSITIVE : column.withheld();
            counts.add(
                    profileId,
                    column.columnId(),
                    column.nullCount(),
                    column.distinctCount(),
                    withheld,
                    column.problem());
            if (withheld == null && !column.figures().equals(Figures.NONE)) {
                figures.put(column.columnId(), FiguresJson.write(column.figures()));
            }
        }
        counts.execute(transaction);
        transaction
                .sql()
                .insertInto(PROFILE_FIGURES)
                .set(PROFILE_FIGURES.PROFILE_ID, profileId)
                .set(PROFILE_FIGURES.FIGURES, ErasableLines.join(figures))
                .execute();
    }

    private static void markVisited(Transaction transaction, Collection<Long> datasetIds) {
        BulkInsert rows = BulkInsert.of(PROFILE_STATE.DATASET_ID, PROFILE_STATE.VISITED_AT)
                .ignoringDuplicates();
        datasetIds.forEach(id -> rows.add(id, transaction.now()));
        rows.execute(transaction);
        for (List<Long> batch : Batches.of(datasetIds)) {
            transaction
                    .sql()
                    .update(PROFILE_STATE)
                    .set(PROFILE_STATE.VISITED_AT, transaction.now())
                    .where(PROFILE_STATE.DATASET_ID.in(batch))
                    .execute();
        }
    }

    private static void thin(DSLContext sql, long datasetId, Instant now) {
        Map<Long, Instant> times = sql.select(DATASET_PROFILE.ID, DATASET_PROFILE.PROFILED_AT)
                .from(DATASET_PROFILE)
                .where(DATASET_PROFILE.DATASET_ID.eq(datasetId))
                .fetchMap(DATASET_PROFILE.ID, row -> Instant.ofEpochMilli(row.value2()));
        for (List<Long> batch : Batches.of(Thinning.surplus(times, now))) {
            sql.deleteFrom(PROFILE_FIGURES)
                    .where(PROFILE_FIGURES.PROFILE_ID.in(batch))
                    .execute();
            sql.deleteFrom(COLUMN_PROFILE)
                    .where(COLUMN_PROFILE.PROFILE_ID.in(batch))
                    .execute();
            sql.deleteFrom(DATASET_PROFILE).where(DATASET_PROFILE.ID.in(batch)).execute();
        }
    }
}
