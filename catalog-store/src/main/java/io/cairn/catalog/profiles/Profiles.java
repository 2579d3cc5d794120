package io.cairn.catalog.profiles;

import static io.cairn.catalog.jooq.Tables.COLUMN_PROFILE;
import static io.cairn.catalog.jooq.Tables.DATASET;
import static io.cairn.catalog.jooq.Tables.DATASET_PROFILE;
import static io.cairn.catalog.jooq.Tables.HIDDEN_VALUES;
import static io.cairn.catalog.jooq.Tables.PROFILE_FIGURES;
import static io.cairn.catalog.jooq.Tables.PROFILE_STATE;

import io.cairn.catalog.model.ColumnProfile;
import io.cairn.catalog.model.DatasetProfile;
import io.cairn.catalog.model.Figures;
import io.cairn.catalog.store.Batches;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.ErasableLines;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Record;
import org.jooq.impl.DSL;

/** Reads profiles, for many assets at once. */
public final class Profiles {
    private static final Condition IS_CURRENT = DATASET_PROFILE.ID.eq(DSL.select(PROFILE_STATE.PROFILE_ID)
            .from(PROFILE_STATE)
            .where(PROFILE_STATE.DATASET_ID.eq(DATASET_PROFILE.DATASET_ID)));

    private final DSLContext sql;

    private final boolean viewer;

    /** @param viewer whether to give counts only for sources whose values are hidden from viewers */
    public Profiles(Database database, boolean viewer) {
        this.sql = database.sql();
        this.viewer = viewer;
    }

    /** The current profile of each dataset that has one. */
    public Map<Long, DatasetProfile> ofDatasets(Collection<Long> datasetIds) {
        return first(datasets(datasetIds, IS_CURRENT));
    }

    /** Each column's part in its dataset's current profile, if it has one. */
    public Map<Long, ColumnProfile> ofColumns(Collection<Long> columnIds) {
        return first(columns(columnIds, IS_CURRENT));
    }

    /** The newest first, which is the current one. */
    public Map<Long, List<DatasetProfile>> datasetHistory(Collection<Long> datasetIds) {
        return datasets(datasetIds, DSL.noCondition());
    }

    /** The newest first. */
    public Map<Long, List<ColumnProfile>> columnHistory(Collection<Long> columnIds) {
        return columns(columnIds, DSL.noCondition());
    }

    /** No entry for a dataset that has never had its turn. */
    public Map<Long, ProfileState> states(Collection<Long> datasetIds) {
        Map<Long, ProfileState> states = new HashMap<>();
        for (List<Long> batch : Batches.of(datasetIds)) {
            for (Record row : sql.selectFrom(PROFILE_STATE).where(PROFILE_STATE.DATASET_ID.in(batch))) {
                states.put(
                        row.get(PROFILE_STATE.DATASET_ID),
                        new ProfileState(
                                Instant.ofEpochMilli(row.get(PROFILE_STATE.VISITED_AT)),
                                row.get(PROFILE_STATE.MARKER),
                                row.get(PROFILE_STATE.BASIS)));
            }
        }
        return states;
    }

    private Map<Long, List<DatasetProfile>> datasets(Collection<Long> ids, Condition condition) {
        return Batches.fetchGroups(
                ids,
                batch -> sql.selectFrom(DATASET_PROFILE)
                        .where(DATASET_PROFILE.DATASET_ID.in(batch), condition)
                        .orderBy(DATASET_PROFILE.ID.desc())
                        .fetchGroups(DATASET_PROFILE.DATASET_ID, Profiles::toDatasetProfile));
    }

    private Map<Long, List<ColumnProfile>> columns(Collection<Long> ids, Condition condition) {
        return Batches.fetchGroups(ids, batch -> {
            var rows = sql.select(COLUMN_PROFILE.fields())
                    .select(DATASET_PROFILE.fields())
                    .from(COLUMN_PROFILE)
                    .join(DATASET_PROFILE)
                    .on(DATASET_PROFILE.ID.eq(COLUMN_PROFILE.PROFILE_ID))
                    .where(COLUMN_PROFILE.COLUMN_ID.in(batch), condition)
                    .orderBy(DATASET_PROFILE.ID.desc())
                    .fetch();
            Map<Long, Map<Long, String>> figures = figures(rows.intoSet(DATASET_PROFILE.ID), Set.copyOf(batch));
            Set<Long> hidden = viewer ? hiddenAmong(rows.intoSet(DATASET_PROFILE.DATASET_ID)) : Set.of();
            return rows.intoGroups(COLUMN_PROFILE.COLUMN_ID, row -> {
                ColumnProfile profile =
                        toColumnProfile(row, figures.getOrDefault(row.get(DATASET_PROFILE.ID), Map.of()));
                return profile.withheld() == null && hidden.contains(row.get(DATASET_PROFILE.DATASET_ID))
                        ? profile.withholding(ColumnProfile.Withheld.HIDDEN)
                        : profile;
            });
        });
    }

    private Set<Long> hiddenAmong(Set<Long> datasetIds) {
        return sql.select(DATASET.ID)
                .from(DATASET)
                .join(HIDDEN_VALUES)
                .on(HIDDEN_VALUES.SOURCE_ID.eq(DATASET.SOURCE_ID))
                .where(DATASET.ID.in(datasetIds))
                .fetchSet(DATASET.ID);
    }

    /** By profile, then by column. */
    private Map<Long, Map<Long, String>> figures(Set<Long> profileIds, Set<Long> columnIds) {
        Map<Long, Map<Long, String>> figures = new HashMap<>();
        for (List<Long> batch : Batches.of(profileIds)) {
            figures.putAll(sql.selectFrom(PROFILE_FIGURES)
                    .where(PROFILE_FIGURES.PROFILE_ID.in(batch))
                    .fetchMap(
                            PROFILE_FIGURES.PROFILE_ID,
                            row -> ErasableLines.split(row.get(PROFILE_FIGURES.FIGURES), columnIds::contains)));
        }
        return figures;
    }

    private static <T> Map<Long, T> first(Map<Long, List<T>> groups) {
        return groups.entrySet().stream()
                .filter(group -> !group.getValue().isEmpty())
                .collect(Collectors.toMap(
                        Map.Entry::getKey, group -> group.getValue().get(0)));
    }

    private static DatasetProfile toDatasetProfile(Record row) {
        return new DatasetProfile(
                Instant.ofEpochMilli(row.get(DATASET_PROFILE.PROFILED_AT)),
                row.get(DATASET_PROFILE.ROW_COUNT),
                row.get(DATASET_PROFILE.ROW_COUNT_EXACT),
                row.get(DATASET_PROFILE.ESTIMATED),
                row.get(DATASET_PROFILE.SAMPLED_ROWS));
    }

    private static ColumnProfile toColumnProfile(Record row, Map<Long, String> figuresByColumn) {
        String withheld = row.get(COLUMN_PROFILE.WITHHELD);
        String figures = figuresByColumn.get(row.get(COLUMN_PROFILE.COLUMN_ID));
        return new ColumnProfile(
                row.get(COLUMN_PROFILE.COLUMN_ID),
                toDatasetProfile(row),
                row.get(COLUMN_PROFILE.NULL_COUNT),
                row.get(COLUMN_PROFILE.DISTINCT_COUNT),
                withheld == null ? null : ColumnProfile.Withheld.valueOf(withheld),
                row.get(COLUMN_PROFILE.PROBLEM),
                figures == null ? Figures.NONE : FiguresJson.read(figures));
    }
}
