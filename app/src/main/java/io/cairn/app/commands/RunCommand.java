package io.cairn.app.commands;

import io.cairn.app.output.ProgressLine;
import io.cairn.app.output.RunSummary;
import io.cairn.pipelines.Pipeline;
import io.cairn.pipelines.runs.Run;
import io.cairn.services.Cairn;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Run a pipeline again, with its stored password, and wait for it.")
final class RunCommand implements Subcommand {
    @Parameters(paramLabel = "NAME", description = "The pipeline. A source's first pipeline has the source's name.")
    String name = "";

    @Option(names = "--force", description = "Confirm steps that would be held.")
    boolean force;

    @Override
    public ExitStatus run(Call call) {
        try (Cairn cairn = call.open()) {
            return runAndReport(call, cairn, cairn.pipelines().get(Names.refusingAddress(name)), force);
        }
    }

    static ExitStatus runAndReport(Call call, Cairn cairn, Pipeline pipeline, boolean force) {
        Run run;
        try (ProgressLine progress = new ProgressLine(call.terminal())) {
            run = cairn.queue().runNow(pipeline, force, progress);
        }
        String source = cairn.catalog()
                .sources()
                .byId(pipeline.sourceId())
                .orElseThrow()
                .name();
        call.print(new RunSummary(
                source, pipeline.name(), run, cairn.stageReports().of(run.id())));
        if (run.error() != null) {
            call.terminal().error(run.error());
        }
        return ExitStatus.of(run.status());
    }
}
