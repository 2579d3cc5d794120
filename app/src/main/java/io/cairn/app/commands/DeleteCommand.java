package io.cairn.app.commands;

import io.cairn.pipelines.resources.ResourceKind;
import io.cairn.services.Cairn;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Delete something that nothing uses. A source is retired, and keeps what people wrote.")
final class DeleteCommand implements Subcommand.ForAdmins {
    @Parameters(
            index = "0",
            paramLabel = "KIND",
            description = "source, pipeline, depot, secret, compute, volume, schedule, user or token")
    String kind = "";

    @Parameters(index = "1", paramLabel = "NAME")
    String name = "";

    @Override
    public ExitStatus run(Call call) {
        String wanted = GetCommand.kindOf(
                kind, "source", "pipeline", "depot", "secret", "compute", "volume", "schedule", "user", "token");
        Names.refusingAddress(name);
        try (Cairn cairn = call.open()) {
            switch (wanted) {
                case "source" -> cairn.administration().deleteSource(name);
                case "user" -> cairn.users().remove(name);
                case "token" -> cairn.tokens().revoke(name);
                default -> cairn.applier().delete(ResourceKind.valueOf(wanted.toUpperCase(Locale.ROOT)), name);
            }
        }
        return call.report(wanted, name, "deleted");
    }
}
