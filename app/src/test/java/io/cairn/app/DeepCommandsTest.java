package io.cairn.app;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.app.Commands.Result;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class DeepCommandsTest {
    private Commands cairn;
    private String address;

    @BeforeEach
    void makeSource(@TempDir Path folder) {
        cairn = new Commands(folder);
        address = cairn.sqlite("""
                create table people (id integer, email text, lot text);
                insert into people values (1, 'ann@example.com', ''), (2, 'bo@example.com', 'b'), (2, 'cy@example.com', null);
                create view contact as select email as a from people
                """);
    }

    @Test
    void showsProfilesAndTagEvidence() {
        assertThat(cairn.run("crawl", address, "--name", "shop", "--deep")
                        .succeeded()
                        .out())
                .contains("classification", "2 sensitive columns", "2 profiled");

        assertThat(cairn.run("show", "shop.people").succeeded().out())
                .contains(
                        "Profile (3 rows, exact", "1 (33.3%)", "1.66667", "values withheld: sensitive", "confidence 0.")
                .doesNotContain("example.com");
        assertThat(cairn.run("show", "shop.people.id").succeeded().out()).contains("50%", "Histogram", "2 (66.7%)");
        assertThat(cairn.run("show", "shop.contact.a").succeeded().out()).contains("pii.email  from shop.people.email");
        JsonNode people = cairn.run("show", "shop.people", "--json").json();
        assertThat(people.at("/profile/columns/0/max").asString()).isEqualTo("2");
        assertThat(people.at("/tagEvidence/0/origin").asString()).isEqualTo("CLASSIFIER");
        assertThat(cairn.run("show", "shop.people.email", "--json")
                        .json()
                        .at("/profile/withheld")
                        .asString())
                .isEqualTo("SENSITIVE");
    }

    @Test
    void thePipelineKeepsItsProfileOptions() {
        cairn.run("crawl", address, "--name", "shop", "--deep", "--exclude-profile", "cont")
                .succeeded();

        assertThat(cairn.run("run", "shop").succeeded().out()).contains("1 skipped: excluded by profile.exclude");
    }

    @ParameterizedTest
    @CsvSource({
        "--deep, --sample-rows=0, must be from 1",
        "--deep, --exclude-profile=*, not a regular",
        "--force, --threads=2, Add --deep"
    })
    void refusesBadProfileOptions(String mode, String option, String message) {
        Result result = cairn.run("crawl", address, mode, option);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(message);
    }
}
