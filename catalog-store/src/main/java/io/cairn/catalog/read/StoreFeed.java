package io.cairn.catalog.read;

import static io.cairn.catalog.jooq.Tables.DATASET;
import static io.cairn.catalog.jooq.Tables.DATASET_COLUMN;

import io.cairn.catalog.curation.Curations;
import io.cairn.catalog.glossary.Glossary;
import io.cairn.catalog.glossary.Term;
import io.cairn.catalog.model.Curation;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.search.IndexFeed;
import io.cairn.catalog.search.IndexedColumn;
import io.cairn.catalog.search.IndexedDataset;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Stored;
import io.cairn.catalog.usage.UsageSummaries;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.DatasetKind;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Hands the store's changes to the search index. Retired datasets and placeholders are handed over as removals. */
public final class StoreFeed implements IndexFeed {
    private static final int DATASETS_AT_ONCE = 250;

    private final Database database;

    public StoreFeed(Database database) {
        this.database = database;
    }

    @Override
    public String storeId() {
        return database.storeId();
    }

    @Override
    public long position() {
        Long highest = database.sql()
                .select(DSL.max(DATASET.CHANGE_NUMBER))
                .from(DATASET)
                .fetchSingle()
                .value1();
        return highest == null ? 0 : highest;
    }

    @Override
    public void changes(long after, long upTo, Consumer<IndexedDataset> changed, LongConsumer removed) {
        List<Long> ids = database.sql()
                .select(DATASET.ID)
                .from(DATASET)
                .where(DATASET.CHANGE_NUMBER.gt(after), DATASET.CHANGE_NUMBER.le(upTo))
                .fetch(DATASET.ID);
        for (int start = 0; start < ids.size(); start += DATASETS_AT_ONCE) {
            feed(ids.subList(start, Math.min(ids.size(), start + DATASETS_AT_ONCE)), changed, removed);
        }
    }

    private void feed(List<Long> ids, Consumer<IndexedDataset> changed, LongConsumer removed) {
        Map<Long, Curation> curations = new Curations(database, "index").withinDatasets(ids);
        Map<Long, List<Term>> terms = new Glossary(database).withinDatasets(ids);
        Map<Long, List<IndexedColumn>> columns = columns(ids, curations, terms);
        Map<Long, Long> popularity = UsageSummaries.popularity(database, ids);
        for (Dataset dataset : new Datasets(database).fetch(DATASET.ID.in(ids))) {
            if (dataset.retired() || dataset.kind() == DatasetKind.PLACEHOLDER) {
                removed.accept(dataset.id());
                continue;
            }
            Curation curation = curations.getOrDefault(dataset.id(), Curation.NONE);
            changed.accept(new IndexedDataset(
                    dataset.id(),
                    dataset.fqn(),
                    dataset.kind(),
                    withTerms(curation.descriptionOr(dataset.comment()), terms.get(dataset.id())),
                    curation.tagNames(),
                    curation.ownersOr(dataset.owner()),
                    popularity.getOrDefault(dataset.id(), 0L),
                    columns.getOrDefault(dataset.id(), List.of())));
        }
    }

    /** Reads the driver's rows directly: there may be millions. */
    private Map<Long, List<IndexedColumn>> columns(
            List<Long> datasetIds, Map<Long, Curation> curations, Map<Long, List<Term>> terms) {
        Map<Long, List<IndexedColumn>> columns = new HashMap<>();
        try (ResultSet rows = database.sql()
                .select(DATASET_COLUMN.DATASET_ID, DATASET_COLUMN.ID, DATASET_COLUMN.PATH, DATASET_COLUMN.COMMENT)
                .from(DATASET_COLUMN)
                .where(DATASET_COLUMN.DATASET_ID.in(datasetIds), DATASET_COLUMN.RETIRED_AT.isNull())
                .fetchResultSet()) {
            while (rows.next()) {
                long id = rows.getLong(2);
                Curation curation = curations.getOrDefault(id, Curation.NONE);
                columns.computeIfAbsent(rows.getLong(1), dataset -> new ArrayList<>())
                        .add(new IndexedColumn(
                                id,
                                Stored.names(rows.getString(3)),
                                withTerms(curation.descriptionOr(rows.getString(4)), terms.get(id)),
                                curation.tagNames()));
            }
        } catch (SQLException e) {
            throw new CairnException(
                    ErrorCode.STORE_FAILED, "The store failed while it was being indexed: " + e.getMessage(), e);
        }
        return columns;
    }

    /** A linked term's words find an asset as those of its description do. */
    private static @Nullable String withTerms(@Nullable String description, @Nullable List<Term> terms) {
        return terms == null
                ? description
                : terms.stream()
                        .map(Term::name)
                        .collect(Collectors.joining(" ", Objects.toString(description, "") + " ", ""));
    }
}
