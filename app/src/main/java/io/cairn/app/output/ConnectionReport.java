package io.cairn.app.output;

import io.cairn.services.ConnectionCheck;

/** Each stage with what the login allows of it, then each gap with its cure. */
public record ConnectionReport(ConnectionCheck check) implements Printable {
    @Override
    public void print(Terminal terminal) {
        if (check.connected()) {
            terminal.line("Connected to " + check.engine() + (check.login().isEmpty() ? "" : " as " + check.login()));
        }
        TextTable table = new TextTable();
        check.stages().forEach(stage -> table.add(stage.stage(), Words.of(stage.extent())));
        table.print(terminal, "  ");
        check.stages().stream()
                .flatMap(stage -> stage.gaps().stream())
                .distinct()
                .forEach(gap -> terminal.line("\n" + gap.problem() + "\n  " + gap.cure()));
    }

    @Override
    public Object toJson() {
        return new JsonObject()
                .with("connected", check.connected())
                .with("engine", check.engine())
                .with("login", check.login())
                .with("error", check.error())
                .with(
                        "stages",
                        check.stages().stream()
                                .map(stage -> new JsonObject()
                                        .with("stage", stage.stage())
                                        .with("extent", stage.extent())
                                        .with(
                                                "gaps",
                                                stage.gaps().stream()
                                                        .map(gap -> new JsonObject()
                                                                .with("problem", gap.problem())
                                                                .with("cure", gap.cure()))
                                                        .toList()))
                                .toList());
    }
}
