package io.cairn.app.commands;

import io.cairn.app.output.AssetPage;
import io.cairn.catalog.model.Asset;
import io.cairn.catalog.search.SearchRequest;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.Fqn;
import io.cairn.services.Cairn;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Show a source, database, schema, dataset or column.")
final class ShowCommand implements Subcommand.ForViewers {
    private static final int SUGGESTIONS = 3;

    @Parameters(paramLabel = "FQN", description = "Its fully qualified name, such as source.database.schema.table")
    String name = "";

    @Override
    public ExitStatus run(Call call) {
        Fqn fqn = Fqn.parse(Names.refusingAddress(name));
        try (Cairn cairn = call.open()) {
            call.print(AssetPage.of(cairn.catalog(), find(cairn, fqn)));
        }
        return ExitStatus.DONE;
    }

    /** Throws {@link CairnException}, with the nearest names, if there is no such asset. */
    static Asset find(Cairn cairn, Fqn fqn) {
        return cairn.catalog().assets().find(fqn).orElseThrow(() -> {
            String near = Stream.of(fqn.toString(), fqn.name())
                    .flatMap(text -> cairn.search().search(SearchRequest.of(text, SUGGESTIONS)).hits().stream())
                    .map(hit -> hit.asset().fqn().toString())
                    .distinct()
                    .limit(SUGGESTIONS)
                    .collect(Collectors.joining(", "));
            return new CairnException(
                    ErrorCode.NOT_FOUND,
                    "Nothing in the catalog is named " + fqn + ". "
                            + (near.isEmpty() ? "Try cairn search." : "Nearest: " + near));
        });
    }
}
