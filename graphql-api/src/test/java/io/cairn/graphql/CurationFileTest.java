package io.cairn.graphql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.services.curation.CurationImport;
import io.cairn.services.curation.CurationImport.Outcome;
import io.cairn.services.curation.CurationImport.Problem;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CurationFileTest {
    private Shop shop;

    @BeforeEach
    void crawl(@TempDir Path folder) {
        shop = new Shop(folder, Shop.TABLES);
    }

    @AfterEach
    void close() {
        shop.close();
    }

    private Outcome load(String csv) {
        return CurationImport.run(shop.cairn().catalog(), csv.replace("~", "shop.store.main."), false);
    }

    private String export() {
        return (String) shop.ask("{ curationCsv(source: 'shop') }").one("curationCsv");
    }

    private List<Object> read(String name, String field) {
        return shop.ask("{ asset(fqn: '~" + name + "') { description owners tags { name } } }")
                .all("asset." + field);
    }

    @Test
    void anExportImportsUnchangedAndHoldsNoFormula() {
        load("fqn,description,owners,tags\n~orders,\"=1+1\nand more\",\"\"\"Lee, Ann\"\", bo\",gold\n~best,''-x,,");

        assertThat(read("orders", "description")).containsExactly("=1+1\nand more");
        assertThat(read("orders", "owners")).containsExactly("Lee, Ann", "bo");
        assertThat(export()).contains("\"'=1+1", "\"''-x\"", "\"People who buy\"");
        assertThat(load(export())).isEqualTo(new Outcome(0, 18, List.of()));
    }

    @Test
    void readsWhatASpreadsheetSavesAndLeavesAbsentColumnsAlone() {
        load("fqn,description\n~customers.email,Where we write");
        Outcome outcome = load("\uFEFFOur tags;\r\n\r\n FQN ;Tags\r\n~customers.email;pii.email, gold\r\n;\r\n");

        assertThat(outcome).isEqualTo(new Outcome(1, 0, List.of()));
        assertThat(read("customers.email", "description")).containsExactly("Where we write");
        assertThat(read("best.email", "tags.name")).containsExactly("pii.email");
    }

    @Test
    void oneBadRowStoresNothingAndEachIsNamedByLine() {
        Outcome outcome = load("fqn,description\n~orders,\"two\nlines\"\n~nothing,x\n~best,a,b\n~orders,again");

        assertThat(outcome.problems()).extracting(Problem::line).containsExactly(4, 5, 6);
        assertThat(read("orders", "description")).containsOnlyNulls();
        assertThatThrownBy(() -> load("name,text\na,b")).hasMessageContaining("Start from an export");
        assertThatThrownBy(() -> load("fqn,tags\n~orders,\"open")).hasMessageContaining("line 2");
    }

    @Test
    void anOldExportDoesNotOverwriteALaterEdit() {
        String old = export();
        load("fqn,description\n~orders,Later");

        assertThat(load(old).problems())
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .contains("was edited since");
        assertThat(read("orders", "description")).containsExactly("Later");
    }

    @Test
    void aDryRunCountsAndStoresNothing() {
        assertThat(shop.ask("mutation { importCuration(csv: 'fqn,tags\\n~orders,gold', dryRun: true) { changed } }")
                        .one("importCuration.changed"))
                .isEqualTo(1);
        assertThat(read("orders", "tags")).isEmpty();
    }
}
