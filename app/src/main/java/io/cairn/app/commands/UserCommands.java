package io.cairn.app.commands;

import io.cairn.app.output.Listings;
import io.cairn.app.output.Terminal;
import io.cairn.services.Cairn;
import io.cairn.services.access.Role;
import io.cairn.services.access.User;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Add or change a user. With any user, the server demands sign-in.",
        subcommands = {UserCommands.Add.class, UserCommands.Update.class})
final class UserCommands {
    /** What both commands take. */
    abstract static class Fields implements Subcommand.ForAdmins {
        @Parameters(paramLabel = "NAME")
        String name = "";

        @Option(
                names = "--role",
                paramLabel = "R",
                description =
                        "viewer, editor or admin. By default the first user is an admin, and later ones are viewers.")
        @Nullable
        String role;

        @Option(names = "--email", paramLabel = "A", description = "Where notices about the datasets that they own go.")
        @Nullable
        String email;

        @Option(
                names = "--timezone",
                paramLabel = "Z",
                description = "For the schedules that they apply. By default UTC.")
        @Nullable
        String zone;

        User.Edit edit(@Nullable String password) {
            return new User.Edit(role == null ? null : Role.parse(role), password, email, zone);
        }
    }

    @Command(name = "add", description = "Add a user, whose password comes from standard input.")
    static final class Add extends Fields {
        @Override
        public Input input(Terminal terminal) {
            return Input.of(terminal.readSecret("Password"));
        }

        @Override
        public ExitStatus run(Call call) {
            try (Cairn cairn = call.open()) {
                call.print(new Listings(cairn)
                        .user(cairn.users().add(name, edit(call.input().text()))));
            }
            return ExitStatus.DONE;
        }
    }

    @Command(name = "set", description = "Change a user.")
    static final class Update extends Fields {
        @Option(names = "--password", description = "Take a new password from standard input. It ends their sessions.")
        boolean password;

        @Override
        public Input input(Terminal terminal) {
            return password ? Input.of(terminal.readSecret("Password")) : Input.NONE;
        }

        @Override
        public ExitStatus run(Call call) {
            try (Cairn cairn = call.open()) {
                call.print(new Listings(cairn)
                        .user(cairn.users()
                                .update(name, edit(password ? call.input().text() : null))));
            }
            return ExitStatus.DONE;
        }
    }
}
