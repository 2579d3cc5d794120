package io.cairn.graphql.resolvers;

import org.jspecify.annotations.Nullable;
import org.springframework.graphql.data.method.annotation.SchemaMapping;
import org.springframework.stereotype.Controller;

/** How much datasets are queried. */
@Controller
final class UsageController {
    /** How much a dataset is queried. */
    public record Usage(long queryCount, long userCount) {}

    @SchemaMapping(typeName = "Dataset")
    @Nullable
    Usage usage() {
        return null;
    }
}
