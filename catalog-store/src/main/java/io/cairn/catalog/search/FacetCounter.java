package io.cairn.catalog.search;

import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.BitSet;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.StringHelper;

/** Counts hits by facet, one segment at a time, by walking the documents of each facet value. */
final class FacetCounter {
    private static final String COLUMN_KIND = "COLUMN";
    private static final Comparator<FacetCount> MOST_FREQUENT_FIRST =
            Comparator.comparingInt(FacetCount::count).reversed().thenComparing(FacetCount::value);

    private final Map<Facet, Map<String, Integer>> counts = new EnumMap<>(Facet.class);

    private FacetCounter() {}

    static Map<Facet, List<FacetCount>> count(IndexSearcher searcher, Blocks blocks, Query query) throws IOException {
        FacetCounter counter = new FacetCounter();
        Weight weight = searcher.createWeight(searcher.rewrite(query), ScoreMode.COMPLETE_NO_SCORES, 1);
        for (LeafReaderContext segment : searcher.getIndexReader().leaves()) {
            Scorer matches = weight.scorer(segment);
            if (matches != null) {
                counter.countSegment(segment.reader(), blocks.datasetsIn(segment), matches.iterator());
            }
        }
        return counter.sorted();
    }

    private void countSegment(LeafReader segment, BitSet datasets, DocIdSetIterator matches) throws IOException {
        FixedBitSet hits = new FixedBitSet(segment.maxDoc());
        Bits live = segment.getLiveDocs();
        int columns = 0;
        for (int hit = matches.nextDoc(); hit != DocIdSetIterator.NO_MORE_DOCS; hit = matches.nextDoc()) {
            if (live == null || live.get(hit)) {
                hits.set(hit);
                columns += datasets.get(hit) ? 0 : 1;
            }
        }
        IntUnaryOperator itself = document -> hits.get(document) ? 1 : 0;
        IntUnaryOperator withColumns = dataset -> hitsInBlock(hits, datasets, dataset);
        countValues(segment, Facet.SOURCE, TermKind.SOURCE_FACET, withColumns);
        countValues(segment, Facet.OWNER, TermKind.OWNER_FACET, withColumns);
        countValues(segment, Facet.TAG, TermKind.TAG_FACET, itself);
        countValues(segment, Facet.KIND, TermKind.KIND_FACET, itself);
        add(Facet.KIND, COLUMN_KIND, columns);
    }

    private static int hitsInBlock(Bits hits, Bits datasets, int dataset) {
        int count = 0;
        int document = dataset;
        do {
            count += hits.get(document--) ? 1 : 0;
        } while (document >= 0 && !datasets.get(document));
        return count;
    }

    private void countValues(LeafReader segment, Facet facet, TermKind kind, IntUnaryOperator hitsAt)
            throws IOException {
        BytesRef prefix = kind.term("").bytes();
        TermsEnum values = Terms.getTerms(segment, TermKind.FIELD).iterator();
        BytesRef value = values.seekCeil(prefix) == TermsEnum.SeekStatus.END ? null : values.term();
        for (; value != null && StringHelper.startsWith(value, prefix); value = values.next()) {
            PostingsEnum documents = values.postings(null, PostingsEnum.NONE);
            int count = 0;
            while (documents.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
                count += hitsAt.applyAsInt(documents.docID());
            }
            add(facet, TermKind.decode(value), count);
        }
    }

    private void add(Facet facet, String value, int count) {
        if (count > 0) {
            counts.computeIfAbsent(facet, unused -> new HashMap<>()).merge(value, count, Integer::sum);
        }
    }

    private Map<Facet, List<FacetCount>> sorted() {
        Map<Facet, List<FacetCount>> sorted = new EnumMap<>(Facet.class);
        for (Facet facet : Facet.values()) {
            sorted.put(
                    facet,
                    counts.getOrDefault(facet, Map.of()).entrySet().stream()
                            .map(entry -> new FacetCount(entry.getKey(), entry.getValue()))
                            .sorted(MOST_FREQUENT_FIRST)
                            .toList());
        }
        return Collections.unmodifiableMap(sorted);
    }
}
