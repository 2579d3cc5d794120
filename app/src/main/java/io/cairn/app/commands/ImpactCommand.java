package io.cairn.app.commands;

import io.cairn.app.output.ImpactListing;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.Fqn;
import io.cairn.services.Cairn;
import io.cairn.services.impact.Impact;
import io.cairn.services.impact.ImpactCsv;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "List everything downstream of a table or column, and what could not be seen.")
final class ImpactCommand implements Subcommand.ForViewers {
    @Parameters(paramLabel = "FQN", description = "The fully qualified name of a dataset or column.")
    String name = "";

    @Option(names = "--csv", description = "Print the result as CSV.")
    boolean csv;

    @Override
    public ExitStatus run(Call call) {
        if (csv && call.json()) {
            throw new CairnException(ErrorCode.INVALID_ARGUMENT, "Give --csv or --json, not both.");
        }
        Fqn fqn = Fqn.parse(Names.refusingAddress(name));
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
}
