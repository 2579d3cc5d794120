package io.cairn.app.commands;

import io.cairn.app.output.Terminal;
import io.cairn.pipelines.format.Shapes;
import io.cairn.services.Cairn;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Set a secret's entry.", subcommands = SecretCommands.SetEntry.class)
final class SecretCommands {
    @Command(
            name = "set",
            description =
                    "Set one entry to what standard input holds, less one final line break. Makes the secret if need be.")
    static final class SetEntry implements Subcommand.ForAdmins {
        @Parameters(index = "0", paramLabel = "NAME")
        String name = "";

        @Parameters(index = "1", paramLabel = "KEY")
        String key = "";

        /** Taken only so that the parser's own message does not repeat it. */
        @Parameters(index = "2..*", hidden = true)
        List<String> value = new ArrayList<>();

        @Override
        public Input input(Terminal terminal) {
            if (!value.isEmpty()) {
                throw Shapes.invalid("The value comes from standard input, which keeps it out of the shell's history.");
            }
            return Input.of(terminal.readSecret("Value"));
        }

        @Override
        public ExitStatus run(Call call) {
            try (Cairn cairn = call.open()) {
                cairn.applier().setSecret(name, key, call.input().text());
            }
            return call.report("secret", name, "updated");
        }
    }
}
