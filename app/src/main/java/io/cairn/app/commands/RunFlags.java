package io.cairn.app.commands;

import io.cairn.pipelines.Pipeline;
import io.cairn.pipelines.runs.RunRequest;
import io.cairn.pipelines.runs.Trigger;
import io.cairn.services.Cairn;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A pipeline, and what holds for one run of it. */
final class RunFlags {
    @Parameters(paramLabel = "NAME", description = "The pipeline. A source's first pipeline has the source's name.")
    String name = "";

    @Option(names = "--from", paramLabel = "T", description = "Of a load: the lowest cursor value to read.")
    @Nullable
    String from;

    @Option(
            names = "--to",
            paramLabel = "T",
            description = "Of a load: the highest. The run is then a backfill, and moves no state.")
    @Nullable
    String to;

    @Option(names = "--full-refresh", description = "Of a load: forget the saved cursor, and reload the target.")
    boolean fullRefresh;

    @Option(names = "--force", description = "Confirm steps that would be held.")
    boolean force;

    Pipeline pipeline(Cairn cairn) {
        return cairn.pipelines().get(Names.refusingAddress(name));
    }

    RunRequest request(Cairn cairn) {
        return RunRequest.of(Trigger.COMMAND, cairn.caller().name(), force).withRange(fullRefresh, from, to);
    }
}
