package io.cairn.pipelines;

import io.cairn.connectors.spi.Scope;
import org.jspecify.annotations.Nullable;

/**
 * What one crawl reads.
 *
 * @param address with its depot and variables resolved, and without its secrets
 */
public record CrawlSpecification(String address, CrawlOptions options) {
    public Scope scope() {
        return options.scope();
    }

    public boolean deep() {
        return options.deep();
    }

    public @Nullable String queryLog() {
        return options.queryLog();
    }
}
