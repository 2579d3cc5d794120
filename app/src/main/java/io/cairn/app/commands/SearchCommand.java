package io.cairn.app.commands;

import io.cairn.app.output.SearchListing;
import io.cairn.catalog.search.SearchRequest;
import io.cairn.services.Cairn;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Find datasets and columns by name or description.")
final class SearchCommand implements Subcommand.ForViewers {
    @Parameters(
            paramLabel = "TEXT",
            arity = "1..*",
            description = "Words or parts of names, and the filters tag: source: column: owner: kind:")
    List<String> words = new ArrayList<>();

    @Option(names = "--limit", paramLabel = "N", description = "The most results to show. Default: 20.")
    int limit = 20;

    @Override
    public ExitStatus run(Call call) {
        SearchRequest request = SearchRequest.of(String.join(" ", words), limit);
        try (Cairn cairn = call.open()) {
            call.print(new SearchListing(cairn.search().search(call.json() ? request.withFacets() : request)));
        }
        return ExitStatus.DONE;
    }
}
