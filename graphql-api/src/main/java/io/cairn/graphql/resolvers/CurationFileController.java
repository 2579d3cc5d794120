package io.cairn.graphql.resolvers;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.read.DatasetFilter;
import io.cairn.core.Fqn;
import io.cairn.services.Cairn;
import io.cairn.services.curation.CurationExport;
import io.cairn.services.curation.CurationImport;
import org.jspecify.annotations.Nullable;
import org.springframework.graphql.data.method.annotation.Argument;
import org.springframework.graphql.data.method.annotation.MutationMapping;
import org.springframework.graphql.data.method.annotation.QueryMapping;
import org.springframework.stereotype.Controller;

/** Descriptions, owners and tags as CSV. */
@Controller
final class CurationFileController {
    private final Catalog catalog;

    CurationFileController(Catalog catalog) {
        this.catalog = catalog;
    }

    @QueryMapping
    String curationCsv(@Argument @Nullable String source) {
        DatasetFilter filter = source == null
                ? DatasetFilter.all()
                : DatasetFilter.ofSource(catalog.assets().get(Fqn.of(source)).id());
        return new CurationExport(catalog).csv(filter);
    }

    @MutationMapping
    CurationImport.Outcome importCuration(@Argument String csv, @Argument boolean dryRun, Cairn cairn) {
        return CurationImport.run(cairn.catalog(), csv, dryRun);
    }
}
