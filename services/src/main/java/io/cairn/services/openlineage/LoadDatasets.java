package io.cairn.services.openlineage;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.imports.StorageLocations;
import io.cairn.catalog.model.Column;
import io.cairn.catalog.model.ColumnLink;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.model.Direction;
import io.cairn.catalog.model.LineageOrigin;
import io.cairn.catalog.model.SourceAddress;
import io.cairn.connectors.naming.OpenLineageNames;
import io.cairn.pipelines.Pipeline;
import io.cairn.pipelines.format.Fields;
import io.cairn.pipelines.loads.LoadFacts;
import io.cairn.pipelines.loads.LoadLinks;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A load's inputs and outputs, as an event states them. */
final class LoadDatasets {
    static final String PRODUCER = "urn:cairn";

    private final Catalog catalog;
    private final List<Dataset> outputs;
    private final Map<Long, Dataset> inputs;
    private final Map<Long, Fields> names = new HashMap<>();

    LoadDatasets(Catalog catalog, Pipeline pipeline) {
        this.catalog = catalog;
        this.inputs = at(pipeline, LoadLinks.End.INPUT);
        this.outputs = List.copyOf(at(pipeline, LoadLinks.End.OUTPUT).values());
    }

    private Map<Long, Dataset> at(Pipeline pipeline, LoadLinks.End end) {
        return new TreeMap<>(catalog.datasets()
                .byIds(new LoadLinks(catalog.database())
                        .datasetsOf(List.of(pipeline.id()), end)
                        .getOrDefault(pipeline.id(), List.of())));
    }

    Fields describe(LoadFacts.Receipt receipt) {
        Fields statistics =
                facet("1-0-2", "OutputStatisticsOutputDatasetFacet").with("rowCount", receipt.rowsWritten());
        return Fields.NONE
                .with(
                        "inputs",
                        inputs.values().stream()
                                .map(input -> withSchema(input).entries())
                                .toList())
                .with(
                        "outputs",
                        outputs.stream()
                                .map(output -> withSchema(output)
                                        .with("facets.columnLineage", lineage(output))
                                        .with("outputFacets.outputStatistics", outputs.size() == 1 ? statistics : null)
                                        .entries())
                                .toList());
    }

    private Fields withSchema(Dataset dataset) {
        return nameOf(dataset)
                .with(
                        "facets.schema",
                        facet("1-1-1", "SchemaDatasetFacet")
                                .with(
                                        "fields",
                                        columnsOf(dataset).stream()
                                                .map(column ->
                                                        Map.of("name", column.name(), "type", column.nativeType()))
                                                .toList()));
    }

    private @Nullable Fields lineage(Dataset output) {
        List<Column> columns = columnsOf(output);
        Map<Long, List<ColumnLink>> links =
                catalog.edges().columnLinks(columns.stream().map(Column::id).toList(), Direction.UPSTREAM);
        Map<Long, Column> origins = catalog.columns()
                .byIds(links.values().stream()
                        .flatMap(List::stream)
                        .map(ColumnLink::upstreamId)
                        .distinct()
                        .toList());
        Map<String, Object> fields = new LinkedHashMap<>();
        for (Column column : columns) {
            List<Map<String, Object>> inputFields = links.getOrDefault(column.id(), List.of()).stream()
                    .filter(link -> link.origins().contains(LineageOrigin.LOAD))
                    .flatMap(link -> inputField(link, Objects.requireNonNull(origins.get(link.upstreamId()))).stream())
                    .toList();
            if (!inputFields.isEmpty()) {
                fields.put(column.name(), Map.of("inputFields", inputFields));
            }
        }
        return fields.isEmpty()
                ? null
                : facet("1-2-0", "ColumnLineageDatasetFacet").with("fields", fields);
    }

    private Optional<Map<String, Object>> inputField(ColumnLink link, Column origin) {
        String subtype = switch (link.role()) {
            case COPY -> "IDENTITY";
            case AGGREGATE -> "AGGREGATION";
            case TRANSFORM, MASKED -> "TRANSFORMATION";
        };
        return Optional.ofNullable(inputs.get(origin.datasetId()))
                .map(input -> nameOf(input)
                        .with("field", origin.name())
                        .with(
                                "transformations",
                                List.of(Map.of("type", "DIRECT", "subtype", subtype, "masking", !link.carriesValues())))
                        .entries());
    }

    private List<Column> columnsOf(Dataset dataset) {
        return catalog.columns().ofDatasets(List.of(dataset.id())).getOrDefault(dataset.id(), List.of()).stream()
                .filter(column -> !column.isNested())
                .toList();
    }

    private Fields nameOf(Dataset dataset) {
        return names.computeIfAbsent(dataset.id(), id -> {
            OpenLineageNames.Name name = OpenLineageNames.of(
                    catalog.sources().byId(dataset.sourceId()).orElseThrow().engine(),
                    catalog.sources().addresses().stream()
                            .filter(address -> address.sourceId() == dataset.sourceId())
                            .map(SourceAddress::server)
                            .findFirst()
                            .orElse(""),
                    dataset.pathInSource(),
                    new StorageLocations(catalog.database().sql()).of(id).orElse(null));
            return Fields.NONE.with("namespace", name.namespace()).with("name", name.name());
        });
    }

    private static Fields facet(String version, String type) {
        return Fields.NONE
                .with("_producer", PRODUCER)
                .with(
                        "_schemaURL",
                        "https://openlineage.io/spec/facets/" + version + "/" + type + ".json#/$defs/" + type);
    }
}
