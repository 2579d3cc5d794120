package io.cairn.app.commands;

import io.cairn.graphql.LocalGraphQl;
import io.cairn.services.Cairn;
import picocli.CommandLine.Command;

@Command(description = "Offer the catalog to an agent over MCP, on standard input and output. It only reads.")
final class McpCommand implements Subcommand {
    @Override
    public ExitStatus run(Call call) {
        try (Cairn cairn = call.open()) {
            LocalGraphQl.serveMcp(cairn, call.terminal().in(), System.out);
        }
        return ExitStatus.DONE;
    }
}
