package io.cairn.app.output;

import io.cairn.core.Fqn;
import io.cairn.services.impact.Affected;
import io.cairn.services.impact.BlindSpot;
import io.cairn.services.impact.Effect;
import io.cairn.services.impact.Impact;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What is downstream of an asset, as a tree of shortest paths, and what could not be seen. */
public record ImpactListing(Impact impact) implements Printable {
    private static final int DEEPEST_INDENT = 20;

    @Override
    public void print(Terminal terminal) {
        String subject = Terminal.oneLine(impact.subject().fqn().toString());
        terminal.line(
                impact.affected().isEmpty()
                        ? "Nothing is known to be downstream of " + subject
                        : "Downstream of " + subject + ": "
                                + Words.count(impact.affected().size(), "asset"));
        TextTable table = new TextTable();
        for (Affected item : depthFirst()) {
            table.add(
                    "  ".repeat(Math.min(DEEPEST_INDENT, item.distance()))
                            + item.asset().fqn(),
                    Words.kindOf(item.asset()),
                    describe(item.effect()),
                    item.owners().isEmpty() ? "" : "owned by " + String.join(", ", item.owners()));
        }
        table.print(terminal, "");
        if (!impact.blindSpots().isEmpty()) {
            terminal.line("\nWhat could not be seen");
        }
        for (BlindSpot spot : impact.blindSpots()) {
            terminal.line("  " + Terminal.oneLine(spot.source() + ": " + spot.reason()));
            spot.datasets().forEach(name -> terminal.line("    " + Terminal.oneLine(name.toString())));
        }
    }

    /** Each asset directly under the one through which it is reached. */
    private List<Affected> depthFirst() {
        Map<Long, List<Affected>> children = impact.affected().stream()
                .collect(Collectors.groupingBy(
                        item -> item.path().get(item.distance() - 1).id()));
        Deque<Affected> waiting = impact.affected().stream()
                .filter(item -> item.distance() == 1)
                .collect(Collectors.toCollection(ArrayDeque::new));
        List<Affected> ordered = new ArrayList<>();
        while (!waiting.isEmpty()) {
            Affected item = waiting.removeFirst();
            ordered.add(item);
            List<Affected> below = children.getOrDefault(item.asset().id(), List.of());
            for (int index = below.size() - 1; index >= 0; index--) {
                waiting.addFirst(below.get(index));
            }
        }
        return ordered;
    }

    private static String describe(Effect effect) {
        return switch (effect) {
            case VALUES -> "takes its values";
            case ROWS -> "chooses rows by it";
            case READS -> "reads it";
        };
    }

    @Override
    public Object toJson() {
        return AssetPage.identity(impact.subject())
                .with(
                        "affected",
                        impact.affected().stream().map(ImpactListing::toJson).toList())
                .with(
                        "blindSpots",
                        impact.blindSpots().stream().map(ImpactListing::toJson).toList());
    }

    static JsonObject toJson(Affected item) {
        return AssetPage.identity(item.asset())
                .with("effect", item.effect())
                .with("distance", item.distance())
                .with(
                        "path",
                        item.path().stream()
                                .map(asset -> asset.fqn().toString())
                                .toList())
                .with("owners", item.owners());
    }

    static JsonObject toJson(BlindSpot spot) {
        return new JsonObject()
                .with("source", spot.source())
                .with("reason", spot.reason())
                .with("datasets", spot.datasets().stream().map(Fqn::toString).toList());
    }
}
