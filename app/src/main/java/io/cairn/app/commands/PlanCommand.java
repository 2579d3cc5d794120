package io.cairn.app.commands;

import io.cairn.app.output.PlanReport;
import io.cairn.services.Cairn;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Show what a load would do, and what it would break. Nothing is written.", sortOptions = false)
final class PlanCommand implements Subcommand.ForEditors {
    @Mixin
    RunFlags flags = new RunFlags();

    @Override
    public ExitStatus run(Call call) {
        try (Cairn cairn = call.open()) {
            call.print(new PlanReport(cairn.loads().plan(flags.pipeline(cairn), flags.request(cairn))));
        }
        return ExitStatus.DONE;
    }
}
