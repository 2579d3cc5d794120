package io.cairn.profiler.classify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.core.CairnException;
import io.cairn.core.schema.LogicalType;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KindsFileTest {
    private static final String BADGES = """
            kinds:
              - tag: pii.badge
                description: Staff badge
                names: [badge, ausweis nümmer]
                values:
                  - pattern: 'B-\\d{6}'
            """;

    @TempDir
    Path folder;

    private Classifier load(byte[] content) throws IOException {
        return Classifier.standard().withKindsFrom(Files.write(folder.resolve("kinds.yaml"), content));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void addsKindsFromAFileSavedOnWindows(String charset) throws IOException {
        Classifier classifier = load(("\uFEFF" + BADGES.replace("\n", "\r\n")).getBytes(Charset.forName(charset)));
        LogicalType text = LogicalType.parse("string");

        assertThat(classifier.tags()).containsEntry("pii.badge", "Staff badge").containsKey("pii.email");
        assertThat(List.of(
                        ColumnSample.of("t", "c7", text, List.of("B-123456")),
                        ColumnSample.of("t", "AUSWEISNUMMER", text, List.of())))
                .allSatisfy(column -> assertThat(classifier.classify(column))
                        .extracting(Verdict::tag)
                        .containsExactly("pii.badge"));
        assertThat(classifier.classify(ColumnSample.of("t", "badge", text, List.of("gold"))))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "pii.badge | Badge | :2: the tag",
                "names: | nmaes: | :4: unknown key \"nmaes\"",
                "description: | tag: | :3: the key \"tag\" is given twice",
                "{6} | {6}( | :6: not a valid regular expression",
                "pattern: | check: | :6: \"B-\\d{6}\" is not known; use one of luhn",
                "pattern: | label: | :6: a rule needs",
                "Staff badge | a: b | :3: not valid YAML"
            })
    void namesTheFileAndLineOfAMistake(String right, String wrong, String message) {
        assertThatThrownBy(() -> load(BADGES.replace(right, wrong).getBytes(StandardCharsets.UTF_8)))
                .isInstanceOf(CairnException.class)
                .hasMessageContaining("kinds.yaml" + message);
    }

    @Test
    void refusesAFileThatIsEmptyMissingOrInAnOldEncoding() {
        assertThatThrownBy(() -> load(new byte[0])).hasMessageContaining("has no kinds");
        assertThatThrownBy(() -> load(BADGES.getBytes(StandardCharsets.ISO_8859_1)))
                .hasMessageContaining("save it as UTF-8");
        assertThatThrownBy(() -> Classifier.standard().withKindsFrom(folder.resolve("absent.yaml")))
                .hasMessageContaining("no such kinds file");
    }
}
