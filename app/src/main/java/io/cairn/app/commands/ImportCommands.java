package io.cairn.app.commands;

import io.cairn.app.output.ImportReport;
import io.cairn.app.output.Terminal;
import io.cairn.pipelines.format.Fields;
import io.cairn.services.Cairn;
import io.cairn.services.dbt.DbtFiles;
import io.cairn.services.dbt.DbtImport;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Take in what another tool knows.", subcommands = ImportCommands.Dbt.class)
final class ImportCommands {
    @Command(
            name = "dbt",
            description = "Import a dbt project's descriptions, owners, tags, tests, exposures and lineage.")
    static final class Dbt implements Subcommand.ForEditors {
        @Parameters(paramLabel = "FOLDER", description = "The project, or its target folder.")
        String folder = "";

        @Option(names = "--source", paramLabel = "NAME", description = "The source that it builds in, if several fit.")
        @Nullable
        String source;

        @Override
        public Input input(Terminal terminal) {
            return Input.of(DbtFiles.read(Path.of(folder)).toJson());
        }

        @Override
        public ExitStatus run(Call call) {
            try (Cairn cairn = call.open()) {
                DbtImport.Summary summary = DbtImport.run(
                        cairn.catalog(),
                        Fields.fromJson(call.input().text()),
                        source == null ? null : cairn.administration().source(source));
                call.print(new ImportReport(summary));
                return summary.gaps().isEmpty() ? ExitStatus.DONE : ExitStatus.DONE_IN_PART;
            }
        }
    }
}
