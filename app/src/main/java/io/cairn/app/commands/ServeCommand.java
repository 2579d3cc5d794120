package io.cairn.app.commands;

import io.cairn.app.output.Printable;
import io.cairn.graphql.GraphQlServer;
import io.cairn.services.Cairn;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Serve GraphQL and GraphiQL, fire schedules and run pipelines, until stopped.")
final class ServeCommand implements Subcommand {
    static final String LOOPBACK = "127.0.0.1";
    static final int DEFAULT_PORT = 8080;
    static final String PORT_HELP = "The port, or 0 for any free one. Default: " + DEFAULT_PORT + ".";

    @Option(names = "--port", paramLabel = "N", description = PORT_HELP)
    int port = DEFAULT_PORT;

    @Option(
            names = "--bind",
            paramLabel = "A",
            description = "The address to listen on. Default: " + LOOPBACK + ". Any but loopback demands sign-in.")
    String bind = LOOPBACK;

    @Override
    public ExitStatus run(Call call) {
        try (Cairn cairn = call.open()) {
            return serveUntilStopped(call, cairn, bind, port);
        }
    }

    static ExitStatus serveUntilStopped(Call call, Cairn cairn, String bind, int port) {
        GraphQlServer server = GraphQlServer.start(cairn, bind, port, RemoteCall::serve);
        if (server.demandsSignIn()
                && !cairn.users().any()
                && cairn.settings().oidc().isEmpty()) {
            call.terminal()
                    .note("This server demands sign-in, and has no users yet. Add one with: cairn user add NAME");
        }
        CompletableFuture<ExitStatus> stopped = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            server.close();
            cairn.close();
            stopped.complete(ExitStatus.DONE);
        }));
        call.print(Printable.of(
                Map.of("address", server.address().toString()), "Cairn is serving at " + server.address()));
        call.terminal().out().flush();
        return stopped.join();
    }
}
