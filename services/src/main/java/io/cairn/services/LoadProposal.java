package io.cairn.services;

import io.cairn.pipelines.loads.LoadFacts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A batch pipeline made from what the catalog knows of a dataset.
 *
 * @param reasons why each choice was made
 * @param yaml without any secret
 */
public record LoadProposal(
        String name,
        String table,
        String strategy,
        List<String> key,
        @Nullable String cursor,
        List<LoadFacts.Mask> masks,
        List<String> reasons,
        String yaml) {
    /**
     * A dataset and where it is to go. Whatever else is null is proposed.
     *
     * @param cursor empty for none
     */
    public record Wish(
            String fqn,
            String depot,
            @Nullable String name,
            @Nullable String table,
            @Nullable String strategy,
            @Nullable List<String> key,
            @Nullable String cursor,
            @Nullable List<LoadFacts.Mask> masks,
            @Nullable List<String> crons,
            @Nullable String timezone) {}
}
