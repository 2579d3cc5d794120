package io.cairn.app.output;

import io.cairn.pipelines.loads.LoadFacts;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a load would do. */
public record PlanReport(LoadFacts.Plan plan) implements Printable {
    @Override
    public void print(Terminal terminal) {
        terminal.line(Terminal.oneLine("Plan of " + plan.pipeline() + ": " + plan.strategy() + " "
                + String.join(", ", plan.targets())
                + (plan.sources().isEmpty() ? "" : " from " + Words.excerpt(String.join(", ", plan.sources()), 200))));
        AssetPage.printFact(terminal, "Key", String.join(", ", plan.key()));
        AssetPage.printFact(terminal, "Cursor", text(plan.cursor()));
        AssetPage.printFact(terminal, "Masks", text(plan.masks()));
        TextTable changes = new TextTable();
        plan.schemaChanges().forEach(change -> changes.add(change.table(), change.toString()));
        changes.printSection(terminal, "Schema changes");
        TextTable breakages = new TextTable();
        plan.breakages()
                .forEach(breakage -> breakages.add(Words.of(breakage.kind()), breakage.name(), breakage.cause()));
        breakages.printSection(terminal, "Would break");
        plan.warnings().forEach(warning -> terminal.line("\n" + warning));
        plan.holds().forEach(hold -> terminal.line("\nA run would be held. " + hold));
    }

    static @Nullable String text(LoadFacts.@Nullable Range range) {
        return range == null
                ? null
                : range.column()
                        + (range.from() == null ? "" : " from " + range.from())
                        + (range.to() == null ? "" : " to " + range.to());
    }

    static String text(List<LoadFacts.Mask> masks) {
        return masks.stream()
                .map(mask -> mask.column() + " (" + mask.mask() + ")")
                .collect(Collectors.joining(", "));
    }

    /** The keys that a plan and a receipt share. */
    static JsonObject json(
            String strategy,
            LoadFacts.@Nullable Range cursor,
            List<LoadFacts.Change> changes,
            List<LoadFacts.Mask> masks,
            List<String> warnings) {
        return new JsonObject()
                .with("strategy", strategy)
                .with(
                        "cursor",
                        cursor == null
                                ? null
                                : new JsonObject()
                                        .with("column", cursor.column())
                                        .with("from", cursor.from())
                                        .with("to", cursor.to()))
                .with(
                        "schemaChanges",
                        changes.stream()
                                .map(change -> new JsonObject()
                                        .with("table", change.table())
                                        .with("column", change.column())
                                        .with("kind", change.kind())
                                        .with("before", change.before())
                                        .with("after", change.after()))
                                .toList())
                .with(
                        "masks",
                        masks.stream()
                                .map(mask -> new JsonObject()
                                        .with("column", mask.column())
                                        .with("mask", mask.mask()))
                                .toList())
                .with("warnings", warnings);
    }

    @Override
    public Object toJson() {
        return json(plan.strategy(), plan.cursor(), plan.schemaChanges(), plan.masks(), plan.warnings())
                .with("pipeline", plan.pipeline())
                .with("sources", plan.sources())
                .with("targets", plan.targets())
                .with("key", plan.key())
                .with(
                        "breakages",
                        plan.breakages().stream()
                                .map(each -> new JsonObject()
                                        .with("kind", each.kind())
                                        .with("name", each.name())
                                        .with("cause", each.cause()))
                                .toList())
                .with("held", plan.held())
                .with("holds", plan.holds());
    }
}
