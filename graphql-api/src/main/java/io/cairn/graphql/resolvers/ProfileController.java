package io.cairn.graphql.resolvers;

import org.jspecify.annotations.Nullable;
import org.springframework.graphql.data.method.annotation.SchemaMapping;
import org.springframework.stereotype.Controller;

/** What a deep crawl measures. A shallow crawl, the only kind there is, measures none of it. */
@Controller
final class ProfileController {
    /** Measurements of a dataset. */
    public record DatasetProfile(@Nullable Long rowCount, boolean estimated) {}

    /** Measurements of a column. */
    public record ColumnProfile(
            @Nullable Long nullCount,
            @Nullable Long distinctCount,
            @Nullable String min,
            @Nullable String max) {}

    /** How much a dataset is queried. */
    public record Usage(long queryCount, long userCount) {}

    @SchemaMapping(typeName = "Dataset", field = "profile")
    @Nullable
    DatasetProfile datasetProfile() {
        return null;
    }

    @SchemaMapping(typeName = "Column", field = "profile")
    @Nullable
    ColumnProfile columnProfile() {
        return null;
    }

    @SchemaMapping(typeName = "Dataset")
    @Nullable
    Usage usage() {
        return null;
    }
}
