package io.cairn.pipelines;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.pipelines.format.Problem;
import io.cairn.pipelines.resources.Change;
import io.cairn.pipelines.resources.Drafts;
import io.cairn.pipelines.resources.ResourceFile;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ResourceFilesTest extends Store {
    private static final String LOAD = """
            name: loans
            version: v1alpha
            type: nilus
            description: Prêts
            spec:
              type: batch
              compute: local
              source:
                address: sqlite:///x.db
                options: {source_table: loans, page_size: "500", mask: {card: partial:3}}
              sink:
                address: sqlite:///y.db
                options: {dest_table: loans, incremental_strategy: replace, full_refresh: "false"}
            """;

    @Test
    void everyErrorIsReportedAtOnceWithItsPlaceAndTheNearestWord() {
        String broken = LOAD.replace("compute", "comptue")
                        .replace("replace", "merg")
                        .replace("\"500\"", "many")
                        .replace("source_table: loans", "source_table: loans, primry_key: id")
                + "  schedule: {cron: '0 2 * * *'}\n";

        assertThat(problems(broken + "---\nname: x\ntype: depto"))
                .containsExactlyInAnyOrder(
                        "a.yaml:7: spec.comptue: This key is not known. Did you mean 'compute'?",
                        "a.yaml:10: warning: spec.source.options.primry_key: This key is not known, and is ignored. Did you mean 'primary_key'?",
                        "a.yaml:10: spec.source.options.page_size: It must be a whole number from 1 to 10000000, not 'many'.",
                        "a.yaml:13: spec.sink.options.incremental_strategy: 'merg' is not valid here. Did you mean 'merge'?",
                        "a.yaml:14: spec.schedule.cron: A lone cron is not valid. Write a list, as in crons: [\"0 2 * * *\"].",
                        "a.yaml:17: type: 'depto' is not valid here. Did you mean 'depot'?");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            type: batch    | type: cdc                    | does not run cdc
            replace        | merge                        | primary_key: It is required
            page_size      | interval_start: 2031-02-04, page_size | needs a cursor
            partial:3      | blur                         | is not a mask
            sqlite:///x.db | postgresql://u:{PW}@h/d      | PW is not set
            sqlite:///x.db | postgressql://h/d            | Did you mean 'postgresql'
            dest_table     | colour: red, dest_table      | colour: This key is not known
            name: loans    | ~name: [loans~               | Not valid YAML
            """)
    void refuses(String part, String replacement, String cause) {
        assertThat(problems(LOAD.replace(part, replacement)))
                .singleElement()
                .asString()
                .contains(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"*plum", "!plum", "@plum", "plum: tree", "&plum", "{plum"})
    void aPasswordThatNeedsQuotesIsRefusedAndNotShown(String password) {
        assertThat(problems(
                        "name: s\nversion: v2alpha\ntype: secret\nsecret:\n  data:\n    password: " + password + "\n"))
                .isNotEmpty()
                .allSatisfy(problem ->
                        assertThat(problem).containsIgnoringCase("quote").doesNotContain("plum"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aFileAsWindowsSavesItIsTheSameResource(String encoding) throws IOException {
        apply(LOAD.replace("\"500\"", "500").replace("\"false\"", "no"));
        Path file = Files.writeString(
                folder.resolve("loans.yml"), "\uFEFF" + LOAD.replace("\n", "\r\n"), Charset.forName(encoding));

        assertThat(applier(Author.LOCAL)
                        .apply(ResourceFile.at(file), false, null)
                        .changes())
                .extracting(Change::action)
                .containsExactly(Change.Action.UNCHANGED);
    }

    @Test
    void aliasesWorkWithinALimit() {
        apply(
                LOAD.replace(
                        "  compute: local",
                        "  compute: local\n  resources: {requests: &small {cpu: 1, memory: 1Gi}, limits: {<<: *small, cpu: 2}}"));
        StringBuilder bomb = new StringBuilder("a0: &a0 [x, x]\n");
        IntStream.range(1, 40)
                .forEach(level -> bomb.append("a%1$d: &a%1$d [*a%2$d, *a%2$d]\n".formatted(level, level - 1)));

        assertThat(pipeline("loans").specification().memoryLimit()).hasValue(1L << 30);
        assertThat(pipeline("loans").specification().coreLimit()).hasValue(2);
        assertThat(problems(bomb.toString())).singleElement().asString().contains("1,000,000 values");
        assertThat(problems("a: &a [*a]")).singleElement().asString().contains("100 levels");
    }

    private static List<String> problems(String text) {
        return Drafts.read(List.of(ResourceFile.of("a.yaml", text)), Author.LOCAL).problems().stream()
                .map(Problem::toString)
                .toList();
    }
}
