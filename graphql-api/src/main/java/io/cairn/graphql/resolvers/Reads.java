package io.cairn.graphql.resolvers;

import io.cairn.catalog.model.Column;
import io.cairn.catalog.model.Container;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.model.Evidence;
import io.cairn.graphql.execution.Batch;
import io.cairn.pipelines.Pipeline;

/** The batched reads that several controllers share. Each is keyed by an id. */
final class Reads {
    static final Batch<Long, Container> CONTAINER = new Batch<>(
            "container", (cairn, ids) -> cairn.catalog().containers().byIds(ids));
    static final Batch<Long, Dataset> DATASET =
            new Batch<>("dataset", (cairn, ids) -> cairn.catalog().datasets().byIds(ids));
    static final Batch<Long, Column> COLUMN =
            new Batch<>("column", (cairn, ids) -> cairn.catalog().columns().byIds(ids));
    static final Batch<Long, Evidence> EVIDENCE =
            new Batch<>("evidence", (cairn, ids) -> cairn.catalog().edges().evidence(ids));

    static final Batch<Long, Pipeline> PIPELINE =
            new Batch<>("pipeline", (cairn, ids) -> cairn.pipelines().byIds(ids));

    private Reads() {}
}
