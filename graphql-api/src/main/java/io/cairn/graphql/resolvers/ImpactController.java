package io.cairn.graphql.resolvers;

import io.cairn.core.Fqn;
import io.cairn.graphql.paging.Connection;
import io.cairn.graphql.paging.Paging;
import io.cairn.services.Cairn;
import io.cairn.services.impact.Affected;
import io.cairn.services.impact.BlindSpot;
import io.cairn.services.impact.Impact;
import io.cairn.services.impact.ImpactCsv;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.graphql.data.method.annotation.Argument;
import org.springframework.graphql.data.method.annotation.QueryMapping;
import org.springframework.graphql.data.method.annotation.SchemaMapping;
import org.springframework.stereotype.Controller;

/** What a change would reach. */
@Controller
final class ImpactController {
    private final Cairn cairn;

    ImpactController(Cairn cairn) {
        this.cairn = cairn;
    }

    @QueryMapping
    @Nullable
    Impact impact(@Argument String fqn) {
        return cairn.catalog()
                .assets()
                .find(Fqn.parse(fqn))
                .map(cairn.impact()::of)
                .orElse(null);
    }

    @SchemaMapping
    Connection<Affected> affected(Impact impact, Paging paging) {
        return paging.byPosition(impact.affected());
    }

    @SchemaMapping
    String csv(Impact impact) {
        return ImpactCsv.of(impact);
    }

    @SchemaMapping
    List<String> datasets(BlindSpot spot) {
        return spot.datasets().stream().map(Fqn::toString).toList();
    }
}
