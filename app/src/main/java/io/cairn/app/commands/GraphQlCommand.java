package io.cairn.app.commands;

import io.cairn.app.output.ProgressLine;
import io.cairn.app.output.Terminal;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.graphql.LocalGraphQl;
import io.cairn.services.Cairn;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.core.JacksonException;
import tools.jackson.jr.ob.JSON;

@Command(description = "Run one GraphQL query or mutation, and print the JSON response.")
final class GraphQlCommand implements Subcommand.ForViewers {
    @Parameters(paramLabel = "DOCUMENT", description = "The query or mutation, or - to read it from standard input.")
    String document = "";

    @Option(names = "--variables", paramLabel = "JSON", description = "The variables, as one JSON object.")
    String variables = "{}";

    @Option(names = "--operation", paramLabel = "NAME", description = "Which of the document's operations to run.")
    @Nullable
    String operation;

    @Override
    public Input input(Terminal terminal) {
        return document.equals("-") ? Input.of(terminal.readInput()) : Input.NONE;
    }

    @Override
    public ExitStatus run(Call call) {
        Terminal terminal = call.terminal();
        String text = document.equals("-") ? call.input().text() : document;
        Map<String, Object> values = parseVariables();
        try (Cairn cairn = call.open();
                ProgressLine progress = new ProgressLine(terminal)) {
            LocalGraphQl.Response response = LocalGraphQl.execute(cairn, text, values, operation);
            terminal.out().println(response.json());
            terminal.out().flush();
            // With no server on this home, nothing else would ever take the runs that a mutation queued.
            cairn.queue().runQueuedHere(progress);
            return response.invalid() ? ExitStatus.INVALID : response.hasErrors() ? ExitStatus.FAILED : ExitStatus.DONE;
        }
    }

    private Map<String, Object> parseVariables() {
        try {
            return Objects.requireNonNullElse(JSON.std.mapFrom(variables), Map.of());
        } catch (JacksonException e) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT, "--variables must be one JSON object: " + e.getOriginalMessage(), e);
        }
    }
}
