package io.cairn.catalog.search;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.core.Fqn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.apache.lucene.util.IOUtils;

class AnyTextTest {
    private static final List<String> AWKWARD = List.of(
            " ",
            " ",
            ".",
            "\"",
            ":",
            "\\",
            "*",
            "(",
            "~",
            "\0",
            "\uD83D",
            "\uDE00",
            "😀",
            "\u0301",
            "İ",
            "ﷺ",
            "ﾞ",
            "注",
            "tag:",
            "column:",
            "kind:",
            "owner:",
            "source:",
            "orders",
            "ordres",
            "Id",
            "the",
            "7",
            "語x".repeat(20),
            "é".repeat(20_000));

    private final MemoryFeed store = new MemoryFeed("store");
    private Path folder;
    private SearchIndex index;

    @BeforeProperty
    void openIndex() throws IOException {
        folder = Files.createTempDirectory("index");
        index = SearchIndex.open(folder, store);
        store.table("s.sales.orders")
                .described("The orders")
                .columns("id", "a.b")
                .tagged("7")
                .save();
    }

    @AfterProperty
    void deleteIndex() throws IOException {
        index.close();
        IOUtils.rm(folder);
    }

    @Provide
    Arbitrary<String> texts() {
        Arbitrary<String> piece =
                Arbitraries.oneOf(Arbitraries.of(AWKWARD), Arbitraries.strings().ofMaxLength(4));
        return piece.list().ofMaxSize(12).map(pieces -> String.join("", pieces));
    }

    /** Long repeats of what makes the largest queries: dotted names, typos and filters. */
    @Provide
    Arbitrary<String> longTexts() {
        Arbitrary<String> separator = Arbitraries.of(" ", ".", "_", " column:", " tag:", " kind:");
        return separator
                .list()
                .ofMinSize(1)
                .ofMaxSize(6)
                .map(separators -> IntStream.range(0, 600)
                        .mapToObj(number ->
                                "word" + (char) ('a' + number % 26) + separators.get(number % separators.size()))
                        .collect(Collectors.joining()));
    }

    @Property(tries = 200, seed = "1")
    void anyTextCanBeSearchedFor(@ForAll("texts") String text) {
        SearchResult result = index.search(SearchRequest.of(text, 10).withFacets());

        assertThat(result.hits()).hasSize(result.total());
        assertThat(index.suggest(text, 10)).isSubsetOf(result.hits());
    }

    @Property(tries = 25, seed = "2")
    void hundredsOfWordsCanBeSearchedFor(@ForAll("longTexts") String text) {
        assertThat(index.search(SearchRequest.of(text, 10)).hits()).isEmpty();
    }

    @Property(tries = 40, seed = "3")
    void anyNameIsTheFirstHitForItsOwnFqn(@ForAll("texts") String name) {
        Fqn fqn = Fqn.of("s", name);
        store.table(fqn.toString()).described(name).tagged(name).ownedBy(name).save();

        assertThat(index.search(SearchRequest.of(fqn.toString(), 1)).hits())
                .extracting(SearchHit::assetId)
                .containsExactly(store.idOf(fqn));
    }

    @Property(tries = 300, seed = "4")
    void highlightsStayInOrderInsideTheText(@ForAll("texts") String searchText, @ForAll("texts") String text) {
        int previousEnd = -1;
        for (Highlight.Range range : Highlighter.of(searchText).highlight(text).ranges()) {
            assertThat(range.start()).isGreaterThan(previousEnd);
            assertThat(range.end()).isBetween(range.start() + 1, text.length());
            previousEnd = range.end();
        }
    }
}
