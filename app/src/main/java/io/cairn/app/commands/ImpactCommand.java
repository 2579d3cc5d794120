package io.cairn.app.commands;

import io.cairn.app.output.ImpactListing;
import io.cairn.app.output.MigrationReport;
import io.cairn.app.output.Terminal;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.Fqn;
import io.cairn.pipelines.resources.ResourceFile;
import io.cairn.services.Cairn;
import io.cairn.services.impact.Impact;
import io.cairn.services.impact.ImpactCsv;
import io.cairn.services.impact.MigrationCheck;
import io.cairn.services.impact.MigrationImpact;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "List everything downstream of a table or column, or what a migration script would break.")
final class ImpactCommand implements Subcommand.ForViewers {
    @Parameters(paramLabel = "FQN", arity = "0..1", description = "The fully qualified name of a dataset or column.")
    @Nullable
    String name;

    @Option(names = "--csv", description = "Print the result as CSV.")
    boolean csv;

    @Option(
            names = "--sql",
            paramLabel = "FILE",
            description = "Check a script, or - for standard input. Exits 1 if it would break something.")
    @Nullable
    String script;

    @Option(names = "--source", paramLabel = "NAME", description = "The source that the script would run on.")
    @Nullable
    String source;

    @Option(names = "--markdown", description = "Print the check of a script as Markdown.")
    boolean markdown;

    @Override
    public Input input(Terminal terminal) {
        return script == null
                ? Input.NONE
                : Input.of(script.equals("-") ? terminal.readInput() : ResourceFile.readText(Path.of(script)));
    }

    @Override
    public ExitStatus run(Call call) {
        if ((csv || markdown) && call.json()) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT, "Give " + (csv ? "--csv" : "--markdown") + " or --json, not both.");
        }
        if (name != null && script == null && source == null && !markdown) {
            return listDownstream(call, Fqn.parse(Names.refusingAddress(name)));
        }
        if (name == null && script != null && source != null && !csv) {
            return checkScript(call, source);
        }
        throw new CairnException(
                ErrorCode.INVALID_ARGUMENT, "Give FQN [--csv], or --sql FILE --source NAME [--markdown].");
    }

    private ExitStatus listDownstream(Call call, Fqn fqn) {
        try (Cairn cairn = call.open()) {
            Impact impact = cairn.impact().of(ShowCommand.find(cairn, fqn));
            if (csv) {
                call.terminal().out().print(ImpactCsv.of(impact));
            } else {
                call.print(new ImpactListing(impact));
            }
        }
        return ExitStatus.DONE;
    }

    private ExitStatus checkScript(Call call, String sourceName) {
        try (Cairn cairn = call.open()) {
            MigrationImpact impact = new MigrationCheck(cairn.catalog(), cairn.pipelines())
                    .of(
                            cairn.administration().source(Names.refusingAddress(sourceName)),
                            call.input().text());
            call.print(new MigrationReport(impact, markdown));
            return impact.breaks() ? ExitStatus.FAILED : ExitStatus.DONE;
        }
    }
}
