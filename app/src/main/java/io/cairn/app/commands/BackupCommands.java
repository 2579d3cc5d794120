package io.cairn.app.commands;

import io.cairn.app.output.Printable;
import io.cairn.services.Backups;
import io.cairn.services.Cairn;
import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** They run only where the home is, since a backup holds what no role may read. */
final class BackupCommands {
    private BackupCommands() {}

    @Command(description = "Save the whole catalog in one file, also while it is in use.")
    static final class Backup implements Subcommand {
        @Parameters(paramLabel = "FILE", description = "A new file.")
        String file = "";

        @Override
        public ExitStatus run(Call call) {
            try (Cairn cairn = call.open()) {
                long rows = new Backups(cairn.catalog()).save(Path.of(file));
                return report(
                        call,
                        rows,
                        "Saved the catalog in " + file + ". Its secrets need the key in "
                                + cairn.home().keyFile() + ".");
            }
        }
    }

    @Command(description = "Fill an empty store, of either kind, from a backup.")
    static final class Restore implements Subcommand {
        @Parameters(paramLabel = "FILE", description = "What cairn backup made.")
        String file = "";

        @Override
        public ExitStatus run(Call call) {
            try (Cairn cairn = call.open()) {
                long rows = new Backups(cairn.catalog()).restore(Path.of(file));
                return report(
                        call,
                        rows,
                        "Restored the catalog. Its secrets need their key in "
                                + cairn.home().keyFile() + ".");
            }
        }
    }

    private static ExitStatus report(Call call, long rows, String text) {
        call.print(Printable.of(Map.of("rows", rows), text));
        return ExitStatus.DONE;
    }
}
