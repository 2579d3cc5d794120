package io.cairn.services.openlineage;

import io.cairn.catalog.inventory.SourceNames;
import io.cairn.catalog.lineage.Production;
import io.cairn.catalog.lineage.SpanningEdges;
import io.cairn.catalog.model.Clause;
import io.cairn.catalog.model.ColumnRole;
import io.cairn.catalog.model.Understanding;
import io.cairn.connectors.naming.OpenLineageNames;
import io.cairn.pipelines.format.Fields;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Turns the events of one run into edges, one production for each pair of sources. */
final class JobLineage {
    private record Ends(SourceNames upstream, SourceNames downstream) {}

    private record Gathered(
            List<Production.DatasetEdge> datasets,
            List<Production.ColumnEdge> columns,
            List<Production.IndirectEdge> indirect) {}

    private final DatasetLocator locator;
    private final Map<Ends, Gathered> gathered = new LinkedHashMap<>();

    JobLineage(DatasetLocator locator, List<Fields> events) {
        this.locator = locator;
        List<DatasetLocator.Found> inputs = events.stream()
                .flatMap(event -> event.objects("inputs").stream())
                .map(locator::find)
                .distinct()
                .toList();
        List<Fields> outputs = events.stream()
                .flatMap(event -> event.objects("outputs").stream())
                .toList();
        outputs.forEach(locator::find);
        for (Fields output : outputs) {
            DatasetLocator.Found to = locator.find(output);
            inputs.forEach(from -> link(from, to));
            output.objects("flows").forEach(flow -> add(flow, to));
        }
    }

    private Gathered link(DatasetLocator.Found from, DatasetLocator.Found to) {
        Gathered edges = gathered.computeIfAbsent(
                new Ends(from.names(), to.names()),
                ends -> new Gathered(new ArrayList<>(), new ArrayList<>(), new ArrayList<>()));
        if (!from.equals(to)) {
            edges.datasets().add(new Production.DatasetEdge(from.path(), to.path()));
        }
        return edges;
    }

    private void add(Fields flow, DatasetLocator.Found to) {
        DatasetLocator.Found from = locator.find(flow);
        Gathered edges = link(from, to);
        Production.ColumnName column = from.column(flow.required("from"));
        String subtype = flow.text("subtype").orElse("");
        if (!flow.has("to")) {
            Clause clause = Map.of("JOIN", Clause.JOIN, "GROUP_BY", Clause.GROUP, "SORT", Clause.SORT)
                    .getOrDefault(subtype, Clause.FILTER);
            edges.indirect().add(new Production.IndirectEdge(column, to.path(), clause));
            return;
        }
        ColumnRole role = subtype.equals("AGGREGATION")
                ? ColumnRole.AGGREGATE
                : flow.flag("masking")
                        ? ColumnRole.MASKED
                        : subtype.equals("IDENTITY") ? ColumnRole.COPY : ColumnRole.TRANSFORM;
        boolean carriesValues = !flow.flag("masking") && !subtype.matches("CONDITIONAL|WINDOW");
        Production.ColumnName target = to.column(flow.required("to"));
        if (!from.equals(to) || !column.equals(target)) {
            edges.columns().add(new Production.ColumnEdge(column, target, role, null, carriesValues));
        }
    }

    List<SpanningEdges.Part> parts(String family, OpenLineageNames.Name job, Instant seenAt) {
        return gathered.entrySet().stream()
                .map(entry -> new SpanningEdges.Part(
                        entry.getKey().upstream(),
                        entry.getKey().downstream(),
                        new Production(
                                SpanningEdges.producer(
                                        family,
                                        entry.getKey().upstream().source().id()),
                                "The job " + job.name() + " in " + job.namespace(),
                                Understanding.FULL,
                                null,
                                seenAt,
                                entry.getValue().datasets(),
                                entry.getValue().columns(),
                                entry.getValue().indirect())))
                .toList();
    }
}
