package io.cairn.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.catalog.curation.Curations;
import io.cairn.catalog.model.Asset;
import io.cairn.catalog.model.Curation;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.store.Database;
import io.cairn.core.CairnException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CurationTest extends StoreSuite {
    @Test
    void aPersonsValuesWinAndNoCrawlTouchesThem() {
        crawl(table("s.t", "a").comment("old").owner("role"));
        Curations curations = catalog.curations();
        curations.setDescription(asset("s.t"), "mine", 0L);
        curations.setOwners(asset("s.t"), List.of(" Ann ", "Ann"), 1L);
        curations.addTags(asset("s.t.a"), List.of("gold", "tin"), null);
        curations.removeTags(asset("s.t.a"), List.of("tin"), null);

        crawl(table("s.t", "b").comment("newer").owner("role"));
        crawl(table("s.t", "a").comment("newest").owner("role"));

        Dataset table = dataset("s.t");
        assertThat(curations.of(table.id()))
                .isEqualTo(new Curation("mine", List.of(), List.of("Ann"), 2, Curation.Imported.NOTHING));
        assertThat(curations.of(asset("s.t.a").id()).tagNames()).containsExactly("gold");
        assertThat(search("mine")).containsExactly(table.id());
        assertThat(search("tag:gold")).contains(asset("s.t.a").id());

        curations.setDescription(table, null, null);
        assertThat(curations.of(table.id()).descriptionOr(table.comment())).isEqualTo("newest");
    }

    @Test
    void ofEditsToOneVersionExactlyOneIsKept() {
        crawl(table("s.t"));
        Asset table = asset("s.t");
        try (Database other = openDatabase()) {
            List<CompletableFuture<String>> edits = IntStream.range(0, 6)
                    .mapToObj(number -> CompletableFuture.supplyAsync(
                                    () -> {
                                        new Curations(number % 2 == 0 ? other : catalog.database(), "ann")
                                                .setDescription(table, "by " + number, 0L);
                                        return "by " + number;
                                    },
                                    task -> new Thread(task).start())
                            .exceptionally(refusal ->
                                    ((CairnException) refusal.getCause()).code().name()))
                    .toList();

            List<String> outcomes = edits.stream().map(CompletableFuture::join).toList();

            assertThat(outcomes)
                    .filteredOn(outcome -> !outcome.equals("CONFLICT"))
                    .containsExactly(catalog.curations().of(table.id()).description());
        }
    }

    @Test
    void refusesWhatCannotBeStored() {
        crawl(table("s.t"));
        Asset table = asset("s.t");

        assertThatThrownBy(() -> catalog.curations().setDescription(table, "a\0b", null))
                .hasMessageContaining("NUL");
        assertThatThrownBy(() -> catalog.curations().addTags(table, List.of("ok", " "), null))
                .hasMessageContaining("blank");
        assertThatThrownBy(() -> catalog.curations().setOwners(table, List.of("x".repeat(201)), null))
                .hasMessageContaining("limit is 200");
        assertThat(catalog.curations().of(table.id())).isEqualTo(Curation.NONE);
    }
}
