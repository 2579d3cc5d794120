package io.cairn.app.output;

import io.cairn.core.Fqn;
import io.cairn.pipelines.Pipeline;
import io.cairn.services.Staleness;
import java.util.List;

/** The loads behind a dataset, and what would freshen it. */
public record StalenessReport(Fqn dataset, Staleness staleness) implements Printable {
    @Override
    public void print(Terminal terminal) {
        terminal.line(Terminal.oneLine(dataset
                + (staleness.loads().isEmpty()
                        ? " is fed by no load that Cairn runs, so its freshness is not known."
                        : staleness.stale()
                                ? " is stale, starting at the load "
                                        + staleness.causes().get(0).pipeline().name() + "."
                                : " is fresh.")));
        TextTable loads = new TextTable();
        staleness.loads().forEach(load -> loads.add(load.pipeline().name(), Words.of(load.health()), load.reason()));
        loads.printSection(terminal, "Loads, nearest first");
        if (staleness.stale()) {
            terminal.line("\n--repair would run: " + String.join(", then ", repair()));
        }
    }

    private List<String> repair() {
        return staleness.repair().stream().map(Pipeline::name).toList();
    }

    @Override
    public Object toJson() {
        return new JsonObject()
                .with("fqn", dataset)
                .with("stale", staleness.stale())
                .with("repair", repair())
                .with(
                        "causes",
                        staleness.causes().stream()
                                .map(load -> load.pipeline().name())
                                .toList())
                .with(
                        "loads",
                        staleness.loads().stream()
                                .map(load -> new JsonObject()
                                        .with("pipeline", load.pipeline().name())
                                        .with("health", load.health())
                                        .with("distance", load.distance())
                                        .with("lastSuccess", load.lastSuccess())
                                        .with("lateAt", load.lateAt())
                                        .with("reason", load.reason()))
                                .toList());
    }
}
