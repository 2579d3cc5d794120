package io.cairn.services.dbt;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.inventory.InventoryWriter;
import io.cairn.catalog.inventory.SourceNames;
import io.cairn.catalog.model.Source;
import io.cairn.catalog.store.Database;
import io.cairn.connectors.spi.Location;
import io.cairn.connectors.spi.Scope;
import io.cairn.core.NameCase;
import io.cairn.core.schema.ContainerDefinition;
import io.cairn.core.schema.ContainerKind;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.core.schema.DatasetKind;
import io.cairn.crawler.inventory.InventoryStage;
import io.cairn.pipelines.format.Fields;
import io.cairn.pipelines.resources.SourceMatch;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps a project's exposures, such as dashboards, as the datasets of a source of their own. */
final class Exposures {
    private static final String ENGINE = "dbt";
    private static final String SCHEMA = "exposures";

    private Exposures() {}

    static List<String> pathOf(Fields exposure) {
        return List.of(SCHEMA, exposure.text("name").orElse("exposure"));
    }

    /** Retires those that the project no longer has. Empty if it never had any. */
    static Optional<SourceNames> record(Catalog catalog, DbtProject project) {
        Location location = Location.of(ENGINE + ":" + project.name(), project.name());
        Collection<Fields> exposures = project.ofType("exposure").values();
        if (exposures.isEmpty()
                && catalog.sources().addresses().stream()
                        .noneMatch(address -> address.server().equals(location.server()))) {
            return Optional.empty();
        }
        Database database = catalog.database();
        Source source = database.writeAndGet(
                transaction -> new SourceMatch(transaction, ENGINE, NameCase.SENSITIVE, location).findOrCreate(null));
        InventoryWriter writer =
                InventoryWriter.begin(database, source, ENGINE, null, InventoryStage.listingScope(Scope.all()));
        writer.containers(List.of(), List.of(ContainerDefinition.of(ContainerKind.SCHEMA, SCHEMA)));
        for (Fields exposure : exposures) {
            DatasetDefinition.Builder dataset = DatasetDefinition.builder(pathOf(exposure), DatasetKind.EXPOSURE);
            Stream.of("label", "type", "maturity", "url")
                    .forEach(key -> exposure.text(key).ifPresent(text -> dataset.property(key, text)));
            writer.dataset(dataset.build());
        }
        writer.datasetsListed(List.of(SCHEMA));
        writer.finish(true);
        return Optional.of(new SourceNames(database, source));
    }
}
