package io.cairn.services;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.catalog.model.Figures;
import java.util.List;
import org.junit.jupiter.api.Test;

class DuckDbDeepCrawlTest extends DeepCrawlContract {
    @Override
    void execute(String sql) {
        file("duckdb", "shop.duckdb", sql);
    }

    @Override
    String address() {
        return "duckdb://" + directory.resolve("shop.duckdb");
    }

    @Test
    void aStructWithASensitiveFieldKeepsCountsOnly() {
        execute("create table nested as select {'mail': c7} as found, {'code': lot} as tagged from people");
        deepCrawl(address());
        assertThat(profile("nested.found").figures()).isEqualTo(Figures.NONE);
        assertThat(profile("nested.tagged").figures().frequentValues()).isNotEmpty();

        cairn.catalog().curations().addTags(asset("nested.tagged.code"), List.of("pii.health"), null);

        assertThat(profile("nested.tagged").figures()).isEqualTo(Figures.NONE);
    }
}
