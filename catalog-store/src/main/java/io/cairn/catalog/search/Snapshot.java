package io.cairn.catalog.search;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.ReaderUtil;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.TopDocs;
import org.apache.lucene.search.TopFieldCollectorManager;

/** One commit of the index, open for searching. It stays open until everyone who retained it has closed it. */
final class Snapshot implements Closeable {
    static {
        // SearchText bounds a query's size by leaving words out, where Lucene's own limit would throw.
        IndexSearcher.setMaxClauseCount(Integer.MAX_VALUE);
    }

    private final IndexReader reader;
    private final Checkpoint checkpoint;
    private final IndexSearcher searcher;
    private final Blocks blocks = new Blocks();

    Snapshot(IndexReader reader, Checkpoint checkpoint) {
        this.reader = reader;
        this.checkpoint = checkpoint;
        this.searcher = new IndexSearcher(reader);
        searcher.setQueryCache(null);
    }

    /** Stands in while there is no commit to serve. */
    static Snapshot empty() throws IOException {
        return new Snapshot(new MultiReader(), Checkpoint.NONE);
    }

    Checkpoint checkpoint() {
        return checkpoint;
    }

    Snapshot retain() {
        reader.incRef();
        return this;
    }

    SearchResult search(SearchRequest request, Reach reach, boolean behind) throws IOException {
        SearchText text = SearchText.parse(request.text());
        QueryPlanner planner = new QueryPlanner(blocks, text);
        boolean mistyped = !text.phrases().isEmpty() && !hasMatch(planner.query(Reach.NAMES));
        Query query = planner.query(mistyped ? reach.withTypos() : reach);

        int end = request.offset() + request.limit();
        TopDocs top = searcher.search(
                query, new TopFieldCollectorManager(planner.order(), Math.max(end, 1), null, Integer.MAX_VALUE, false));
        List<SearchHit> hits = new ArrayList<>();
        for (int rank = request.offset(); rank < Math.min(end, top.scoreDocs.length); rank++) {
            hits.add(hit(top.scoreDocs[rank].doc));
        }
        Map<Facet, List<FacetCount>> facets = request.facets() ? FacetCounter.count(searcher, blocks, query) : Map.of();
        return new SearchResult(List.copyOf(hits), Math.toIntExact(top.totalHits.value), facets, behind);
    }

    private boolean hasMatch(Query query) throws IOException {
        TopFieldCollectorManager firstOnly = new TopFieldCollectorManager(Sort.INDEXORDER, 1, null, 1, false);
        return searcher.search(query, firstOnly).scoreDocs.length > 0;
    }

    private SearchHit hit(int document) throws IOException {
        LeafReaderContext segment = reader.leaves().get(ReaderUtil.subIndex(document, reader.leaves()));
        int asset = document - segment.docBase;
        NumericDocValues ids = DocValues.getNumeric(segment.reader(), Documents.ID);
        ids.advanceExact(asset);
        long assetId = ids.longValue();
        ids.advanceExact(blocks.datasetsIn(segment).nextSetBit(asset));
        return new SearchHit(assetId, ids.longValue());
    }

    @Override
    public void close() throws IOException {
        reader.decRef();
    }
}
