package io.cairn.app.output;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.model.Column;
import io.cairn.catalog.model.ColumnProfile;
import io.cairn.catalog.model.Figures;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Every figure of a column's current profile. */
final class ColumnProfileSection implements AssetPage.Section {
    private static final int WIDEST_VALUE = 60;
    private static final int LONGEST_BAR = 30;

    private final @Nullable ColumnProfile profile;

    ColumnProfileSection(Catalog catalog, Column column) {
        profile = catalog.profiles().ofColumns(List.of(column.id())).get(column.id());
    }

    @Override
    public void print(Terminal terminal) {
        if (profile != null) {
            printFigures(terminal, profile);
            printHistogram(terminal, profile.figures().histogram());
            printFrequentValues(terminal, profile);
        }
    }

    private static void printFigures(Terminal terminal, ColumnProfile profile) {
        Figures figures = profile.figures();
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("nulls", ProfileText.share(profile.nullCount(), profile.dataset()));
        facts.put("distinct", ProfileText.count(profile.distinctCount()));
        facts.put("min", ProfileText.value(figures.min(), WIDEST_VALUE));
        figures.quantiles().forEach(quantile -> facts.put(quantile.percent() + "%", quantile.value()));
        facts.put("max", ProfileText.value(figures.max(), WIDEST_VALUE));
        facts.put("mean", ProfileText.rounded(figures.mean()));
        facts.put("deviation", ProfileText.rounded(figures.deviation()));
        if (figures.unmeasuredCount() != null && figures.unmeasuredCount() > 0) {
            facts.put("unmeasured", ProfileText.share(figures.unmeasuredCount(), profile.dataset()));
        }
        Figures.Lengths lengths = figures.lengths();
        if (lengths != null) {
            facts.put(
                    "length",
                    String.format(Locale.ROOT, "%,d to %,d, mean %,.1f", lengths.min(), lengths.max(), lengths.mean()));
        }
        facts.put("note", ProfileText.gap(profile));
        facts.values().removeIf(String::isEmpty);
        TextTable table = new TextTable();
        facts.forEach(table::add);
        table.printSection(terminal, ProfileText.heading(profile.dataset()));
    }

    private static void printHistogram(Terminal terminal, List<Figures.Bucket> buckets) {
        double largest = buckets.stream().mapToLong(Figures.Bucket::count).reduce(1, Math::max);
        TextTable table = new TextTable();
        for (Figures.Bucket bucket : buckets) {
            table.add(
                    "from " + Words.excerpt(bucket.from(), WIDEST_VALUE), Words.number(bucket.count()), "#".repeat((int)
                                    Math.ceil(bucket.count() / largest * LONGEST_BAR)));
        }
        table.printSection(terminal, "Histogram");
    }

    private static void printFrequentValues(Terminal terminal, ColumnProfile profile) {
        TextTable table = new TextTable();
        for (Figures.FrequentValue frequent : profile.figures().frequentValues()) {
            table.add(
                    ProfileText.value(frequent.value(), WIDEST_VALUE),
                    ProfileText.share(frequent.count(), profile.dataset()));
        }
        table.printSection(terminal, "Most frequent");
    }

    @Override
    public void addTo(JsonObject json) {
        json.with(
                "profile",
                profile == null
                        ? null
                        : ProfileJson.addTo(
                                new JsonObject().with("dataset", ProfileJson.of(profile.dataset())), profile));
    }
}
