package io.cairn.graphql.resolvers;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.model.Dataset;
import io.cairn.graphql.paging.Paging;
import java.util.List;
import org.springframework.graphql.data.method.annotation.QueryMapping;
import org.springframework.stereotype.Controller;

/** The short lists that a home page shows. */
@Controller
final class OverviewController {
    private final Catalog catalog;

    OverviewController(Catalog catalog) {
        this.catalog = catalog;
    }

    @QueryMapping
    List<Dataset> popularDatasets(Paging paging) {
        return catalog.datasets().mostRead(paging.size());
    }

    @QueryMapping
    List<Dataset> recentlyChangedDatasets(Paging paging) {
        return catalog.datasets().lastChanged(paging.size());
    }
}
