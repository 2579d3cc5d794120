package io.cairn.catalog.search;

import io.cairn.core.Fqn;
import io.cairn.core.schema.DatasetKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** A store in memory, which numbers its changes and keeps tombstones as the real one does. */
final class MemoryFeed implements IndexFeed {
    private record Change(long number, long datasetId, Optional<IndexedDataset> dataset) {}

    private final String storeId;
    private final Map<Long, Change> latest = new LinkedHashMap<>();
    private final Map<String, Long> ids = new HashMap<>();
    private final Map<Long, String> names = new HashMap<>();
    private final AtomicInteger streamed = new AtomicInteger();
    private volatile Runnable afterEachDataset = () -> {};
    private long position;

    MemoryFeed(String storeId) {
        this.storeId = storeId;
    }

    /** A table, which is stored by {@link Draft#save}. */
    Draft table(String fqn) {
        return new Draft(Fqn.parse(fqn));
    }

    void add(String... fqns) {
        for (String fqn : fqns) {
            table(fqn).save();
        }
    }

    synchronized void remove(String fqn) {
        record(idOf(Fqn.parse(fqn)), Optional.empty());
    }

    synchronized List<String> namesOf(List<SearchHit> hits) {
        return hits.stream().map(hit -> names.get(hit.assetId())).toList();
    }

    synchronized long idOf(Fqn fqn) {
        long id = ids.computeIfAbsent(fqn.toString(), unused -> names.size() + 1L);
        names.put(id, fqn.toString());
        return id;
    }

    /** How many datasets have been handed to an index. */
    int streamed() {
        return streamed.get();
    }

    void afterEachDataset(Runnable action) {
        afterEachDataset = action;
    }

    private synchronized void record(long datasetId, Optional<IndexedDataset> dataset) {
        latest.put(datasetId, new Change(++position, datasetId, dataset));
    }

    private synchronized List<Change> between(long after, long upTo) {
        return latest.values().stream()
                .filter(change -> change.number() > after && change.number() <= upTo)
                .toList();
    }

    @Override
    public String storeId() {
        return storeId;
    }

    @Override
    public synchronized long position() {
        return position;
    }

    @Override
    public void changes(long after, long upTo, Consumer<IndexedDataset> changed, LongConsumer removed) {
        for (Change change : between(after, upTo)) {
            change.dataset().ifPresentOrElse(changed, () -> removed.accept(change.datasetId()));
            streamed.incrementAndGet();
            afterEachDataset.run();
        }
    }

    final class Draft {
        private final Fqn fqn;
        private final List<IndexedColumn> columns = new ArrayList<>();
        private DatasetKind kind = DatasetKind.TABLE;
        private String description;
        private List<String> tags = List.of();
        private List<String> owners = List.of();
        private long popularity;

        private Draft(Fqn fqn) {
            this.fqn = fqn;
        }

        Draft kind(DatasetKind value) {
            kind = value;
            return this;
        }

        Draft described(String value) {
            description = value;
            return this;
        }

        Draft tagged(String... values) {
            tags = List.of(values);
            return this;
        }

        Draft ownedBy(String... values) {
            owners = List.of(values);
            return this;
        }

        Draft queried(long times) {
            popularity = times;
            return this;
        }

        Draft columns(String... paths) {
            for (String path : paths) {
                column(path, null);
            }
            return this;
        }

        Draft column(String path, String columnDescription, String... columnTags) {
            List<String> parts = Fqn.parse(path).parts();
            columns.add(new IndexedColumn(idOf(fqn.resolve(parts)), parts, columnDescription, List.of(columnTags)));
            return this;
        }

        void save() {
            long id = idOf(fqn);
            record(id, Optional.of(new IndexedDataset(id, fqn, kind, description, tags, owners, popularity, columns)));
        }
    }
}
