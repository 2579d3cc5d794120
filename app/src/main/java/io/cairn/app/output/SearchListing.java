package io.cairn.app.output;

import io.cairn.services.AssetSearch;
import org.jspecify.annotations.Nullable;

/** The hits of a search, best first. */
public record SearchListing(AssetSearch.Results results) implements Printable {
    @Override
    public void print(Terminal terminal) {
        TextTable table = new TextTable();
        for (AssetSearch.Hit hit : results.hits()) {
            table.add(hit.asset().fqn().toString(), Words.kindOf(hit.asset()), Words.excerpt(description(hit), 60));
        }
        table.print(terminal, "");
        terminal.out().flush();
        if (results.total() == 0) {
            terminal.note("Nothing was found.");
        } else if (results.total() > results.hits().size()) {
            terminal.note(
                    results.hits().size() + " of " + Words.count(results.total(), "result") + "; --limit shows more.");
        }
        if (results.behind()) {
            terminal.note("The index is being updated, so the latest changes may be missing.");
        }
    }

    @Override
    public Object toJson() {
        JsonObject facets = new JsonObject();
        results.facets()
                .forEach((facet, counts) -> facets.with(
                        Words.of(facet),
                        counts.stream()
                                .map(count -> new JsonObject()
                                        .with("value", count.value())
                                        .with("count", count.count()))
                                .toList()));
        return new JsonObject()
                .with("totalCount", results.total())
                .with(
                        "hits",
                        results.hits().stream()
                                .map(hit -> AssetPage.identity(hit.asset()).with("description", description(hit)))
                                .toList())
                .with("facets", facets)
                .with("behind", results.behind());
    }

    private static @Nullable String description(AssetSearch.Hit hit) {
        return hit.description() == null ? null : hit.description().text();
    }
}
