package io.cairn.app.commands;

import io.cairn.app.output.Printable;
import io.cairn.pipelines.format.Units;
import io.cairn.services.Cairn;
import io.cairn.services.access.Role;
import io.cairn.services.access.Tokens;
import io.cairn.services.access.User;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Create or revoke an API token.",
        subcommands = {TokenCommands.Create.class, TokenCommands.Revoke.class})
final class TokenCommands {
    @Command(name = "create", description = "Print a new token. It cannot be shown again.")
    static final class Create implements Subcommand.ForAdmins {
        @Parameters(paramLabel = "NAME", description = "What it is for. If a user has this name, it acts as that user.")
        String name = "";

        @Option(
                names = "--role",
                paramLabel = "R",
                description = "viewer, editor or admin. By default its user's, or viewer.")
        @Nullable
        String role;

        @Option(names = "--user", paramLabel = "U", description = "The user that it acts as, and is removed with.")
        @Nullable
        String user;

        @Option(
                names = "--expires-in",
                paramLabel = "T",
                description = "Such as 90d. By default it lasts until it is revoked.")
        @Nullable
        String life;

        @Override
        public ExitStatus run(Call call) {
            try (Cairn cairn = call.open()) {
                Tokens.Issued issued = cairn.tokens()
                        .create(
                                name,
                                role == null ? null : Role.parse(role),
                                user != null
                                        ? user
                                        : cairn.users()
                                                .byName(name)
                                                .map(User::name)
                                                .orElse(null),
                                life == null ? null : Units.duration(life));
                call.print(Printable.of(
                        Map.of("name", name, "role", issued.token().role().name(), "token", issued.value()),
                        issued.value()));
            }
            return ExitStatus.DONE;
        }
    }

    @Command(name = "revoke", description = "End a token at once.")
    static final class Revoke implements Subcommand.ForAdmins {
        @Parameters(paramLabel = "NAME")
        String name = "";

        @Override
        public ExitStatus run(Call call) {
            try (Cairn cairn = call.open()) {
                cairn.tokens().revoke(name);
            }
            return call.report("token", name, "revoked");
        }
    }
}
