package io.cairn.ingest.catalog;

import io.cairn.core.Fqn;
import io.cairn.ingest.CursorRange;
import io.cairn.ingest.Receipt;
import io.cairn.ingest.SchemaChange;
import io.cairn.pipelines.loads.LoadFacts;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns the engine's values into those that are stored and shown. */
final class Facts {
    private Facts() {}

    static LoadFacts.Change of(SchemaChange change) {
        return new LoadFacts.Change(
                Fqn.format(change.table()),
                change.column(),
                LoadFacts.ChangeKind.valueOf(change.kind().name()),
                Objects.toString(change.before(), null),
                Objects.toString(change.after(), null));
    }

    static LoadFacts.@Nullable Range of(@Nullable CursorRange range) {
        return range == null ? null : new LoadFacts.Range(range.column(), range.from(), range.to());
    }

    static LoadFacts.Receipt of(Receipt receipt, List<String> warnings) {
        return new LoadFacts.Receipt(
                receipt.loadId(),
                LoadFacts.Outcome.valueOf(receipt.outcome().name()),
                receipt.strategy().toString(),
                receipt.rowsRead(),
                receipt.rowsWritten(),
                receipt.rowsRejected(),
                receipt.bytes(),
                of(receipt.cursor()),
                receipt.snapshot(),
                receipt.changes().stream().map(Facts::of).toList(),
                receipt.masks().entrySet().stream()
                        .map(mask -> new LoadFacts.Mask(mask.getKey(), mask.getValue()))
                        .toList(),
                warnings);
    }
}
