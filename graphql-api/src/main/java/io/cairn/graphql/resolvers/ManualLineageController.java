package io.cairn.graphql.resolvers;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.model.Asset;
import io.cairn.catalog.model.ColumnRole;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.model.DatasetLink;
import io.cairn.catalog.model.Direction;
import io.cairn.core.Fqn;
import io.cairn.services.Cairn;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.graphql.data.method.annotation.Argument;
import org.springframework.graphql.data.method.annotation.MutationMapping;
import org.springframework.graphql.data.method.annotation.QueryMapping;
import org.springframework.stereotype.Controller;

/** Single links, as people inspect, add and remove them. */
@Controller
final class ManualLineageController {
    private final Catalog catalog;

    ManualLineageController(Catalog catalog) {
        this.catalog = catalog;
    }

    @QueryMapping
    @Nullable
    Hop<DatasetLink> datasetLink(@Argument String upstream, @Argument String downstream) {
        Dataset from = catalog.assets().dataset(Fqn.parse(upstream)).orElse(null);
        Dataset to = catalog.assets().dataset(Fqn.parse(downstream)).orElse(null);
        if (from == null || to == null) {
            return null;
        }
        return catalog
                .edges()
                .datasetLinks(List.of(to.id()), Direction.UPSTREAM)
                .getOrDefault(to.id(), List.of())
                .stream()
                .filter(link -> link.upstreamId() == from.id())
                .findFirst()
                .map(link -> new Hop<>(link, Direction.UPSTREAM))
                .orElse(null);
    }

    @MutationMapping
    Asset addLineage(
            @Argument String upstream,
            @Argument String downstream,
            @Argument ColumnRole role,
            @Argument @Nullable String note,
            Cairn cairn) {
        Asset target = named(downstream);
        cairn.catalog().manualEdges().add(named(upstream), target, role, note);
        return target;
    }

    @MutationMapping
    Asset removeLineage(@Argument String upstream, @Argument String downstream, Cairn cairn) {
        Asset target = named(downstream);
        cairn.catalog().manualEdges().remove(named(upstream), target);
        return target;
    }

    private Asset named(String fqn) {
        return catalog.assets().get(Fqn.parse(fqn));
    }
}
