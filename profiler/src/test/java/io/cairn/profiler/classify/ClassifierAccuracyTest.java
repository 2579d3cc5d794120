package io.cairn.profiler.classify;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.core.schema.LogicalType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Scores the classifier on generated, model-labelled columns. The recipes are in {@code columns.txt}. */
class ClassifierAccuracyTest {
    private static final String UNTAGGED = "none";
    private static final List<UnaryOperator<String>> STYLES = List.of(
            name -> name.replace(' ', '_'),
            name -> name.replace(' ', '_').toUpperCase(Locale.ROOT),
            name -> name.replace(" ", ""),
            name -> Pattern.compile("(?:^| )(.)")
                    .matcher(name)
                    .replaceAll(start -> start.group(1).toUpperCase(Locale.ROOT)),
            name -> name);

    private record Labelled(String tag, ColumnSample column) {}

    @Test
    void precisionAndRecallAreAtLeast95Percent() {
        List<Labelled> columns = generate(new Random(7));
        Classifier classifier = Classifier.standard();
        List<String> errors = new ArrayList<>();
        int sensitive = 0;
        int verdicts = 0;
        int right = 0;
        for (Labelled labelled : columns) {
            List<String> expected = labelled.tag().equals(UNTAGGED) ? List.of() : List.of("pii." + labelled.tag());
            List<String> found = classifier.classify(labelled.column()).stream()
                    .map(Verdict::tag)
                    .toList();
            sensitive += expected.size();
            verdicts += found.size();
            right += found.stream().anyMatch(expected::contains) ? 1 : 0;
            if (!found.equals(expected)) {
                errors.add(labelled + " gave " + found);
            }
        }
        String report = String.format(
                "%d columns, %d sensitive; %d verdicts, %d right%n%s",
                columns.size(), sensitive, verdicts, right, String.join("\n", errors));
        System.out.println(report);

        assertThat(sensitive).as(report).isBetween(150, columns.size() / 2);
        assertThat((double) right / verdicts).as("precision: %s", report).isGreaterThanOrEqualTo(0.95);
        assertThat((double) right / sensitive).as("recall: %s", report).isGreaterThanOrEqualTo(0.95);
    }

    private static List<Labelled> generate(Random random) {
        MadeUpValues values = new MadeUpValues(random);
        List<Labelled> columns = new ArrayList<>();
        for (String recipe : WordLists.text("columns.txt").lines().skip(1).toList()) {
            List<String> parts = List.of(recipe.split(" \\| "));
            List<String> templates = List.of(parts.get(4).split(" ~ "));
            for (String name : List.of(parts.get(3).split(", "))) {
                List<String> sampled = Stream.generate(() -> values.fill(values.pick(templates)))
                        .limit(parts.get(4).equals("EMPTY") ? 0 : 20 + random.nextInt(100))
                        .toList();
                String styled = values.pick(STYLES).apply(name);
                columns.add(new Labelled(
                        parts.get(0), ColumnSample.of(parts.get(1), styled, LogicalType.parse(parts.get(2)), sampled)));
            }
        }
        return columns;
    }
}
