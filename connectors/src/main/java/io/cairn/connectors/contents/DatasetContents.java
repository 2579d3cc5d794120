package io.cairn.connectors.contents;

import java.util.Optional;

/** A way to learn about one dataset's rows. A source either runs SQL or gives a summary of its own. */
public sealed interface DatasetContents permits SqlContents, SummarizedContents {
    /**
     * A token, found without reading rows, that is the same twice only if the rows are. It may differ when they do not.
     * Empty where that cannot be promised.
     */
    default Optional<String> version() {
        return Optional.empty();
    }
}
