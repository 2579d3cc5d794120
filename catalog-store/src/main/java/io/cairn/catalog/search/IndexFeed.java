package io.cairn.catalog.search;

import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** What the index needs from the store. It is called from several threads. */
public interface IndexFeed {
    String storeId();

    /** The highest change number carried by any committed dataset; 0 if none. Cheap. */
    long position();

    /** Streams every dataset whose change number is above {@code after} and at most {@code upTo}. */
    void changes(long after, long upTo, Consumer<IndexedDataset> changed, LongConsumer removed);
}
