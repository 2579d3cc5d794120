package io.cairn.app.commands;

import io.cairn.app.output.ConnectionReport;
import io.cairn.services.Administration;
import io.cairn.services.Cairn;
import io.cairn.services.ConnectionCheck;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Test, rename or merge sources, or hide their profile values.",
        subcommands = {
            SourceCommands.Test.class,
            SourceCommands.Rename.class,
            SourceCommands.Merge.class,
            SourceCommands.HideValues.class
        })
final class SourceCommands {
    @Command(
            name = "test",
            description = "Say which stages a login allows, and which grant is missing. Nothing is stored.")
    static final class Test implements Subcommand.ForAdmins {
        @Parameters(paramLabel = "TARGET", description = "An address, a pipeline or a depot.")
        String target = "";

        @Override
        public ExitStatus run(Call call) {
            try (Cairn cairn = call.open()) {
                ConnectionCheck check = cairn.administration().testConnection(target);
                call.print(new ConnectionReport(check));
                if (check.error() != null) {
                    call.terminal().error(check.error());
                    return ExitStatus.FAILED;
                }
                return check.stages().stream().allMatch(stage -> stage.gaps().isEmpty())
                        ? ExitStatus.DONE
                        : ExitStatus.DONE_IN_PART;
            }
        }
    }

    @Command(name = "rename", description = "Rename a source. Old names go on resolving.")
    static final class Rename implements Subcommand.ForAdmins {
        @Parameters(index = "0", paramLabel = "OLD")
        String name = "";

        @Parameters(index = "1", paramLabel = "NEW")
        String to = "";

        @Override
        public ExitStatus run(Call call) {
            try (Cairn cairn = call.open()) {
                cairn.catalog().sourceEditor().rename(cairn.administration().source(Names.refusingAddress(name)), to);
            }
            return call.report("source", to, "renamed");
        }
    }

    @Command(
            name = "merge",
            description = "Make one source of two that are the same system. The second keeps its name.")
    static final class Merge implements Subcommand.ForAdmins {
        @Parameters(index = "0", paramLabel = "FROM")
        String from = "";

        @Parameters(index = "1", paramLabel = "INTO")
        String into = "";

        @Override
        public ExitStatus run(Call call) {
            try (Cairn cairn = call.open()) {
                Administration sources = cairn.administration();
                cairn.catalog()
                        .sourceEditor()
                        .merge(
                                sources.source(Names.refusingAddress(from)),
                                sources.source(Names.refusingAddress(into)));
            }
            return call.report("source", into, "merged");
        }
    }

    @Command(name = "hide-values", description = "Give viewers counts only in a source's profiles.")
    static final class HideValues implements Subcommand.ForAdmins {
        @Parameters(paramLabel = "NAME")
        String name = "";

        @Option(names = "--undo", description = "Show them the values again.")
        boolean undo;

        @Override
        public ExitStatus run(Call call) {
            try (Cairn cairn = call.open()) {
                cairn.catalog()
                        .sourceEditor()
                        .setValuesHidden(cairn.administration().source(Names.refusingAddress(name)), !undo);
            }
            return call.report("source", name, "updated");
        }
    }
}
