package io.cairn.ingest;

import io.cairn.connectors.load.Strategy;
import io.cairn.connectors.load.ValueException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Changes to a pipeline after which its saved cursor means nothing. */
final class Changes {
    private Changes() {}

    /** The hold, if the position was reached by another table or cursor. */
    static @Nullable Hold since(
            PipelineState.Position position, String table, Optional<Cursor> cursor, Strategy strategy) {
        String cure =
                " since the last load, so which rows are new is not known. Change it back, or run with --full-refresh.";
        String name = cursor.map(Cursor::name).orElse("");
        if (position.cursor().isEmpty()) {
            boolean wouldDouble = !position.table().isEmpty() && !name.isEmpty() && strategy == Strategy.APPEND;
            return wouldDouble ? new Hold(Hold.Reason.CURSOR_CHANGED, "The incremental_key was added" + cure) : null;
        }
        if (!position.table().equals(table)) {
            return new Hold(Hold.Reason.TABLE_CHANGED, "The source_table has changed" + cure);
        }
        if (!position.cursor().equals(name)) {
            return new Hold(
                    Hold.Reason.CURSOR_CHANGED,
                    "The incremental_key has changed from '" + position.cursor() + "'" + cure);
        }
        try {
            if (position.value() != null) {
                cursor.orElseThrow().comparable(position.value());
            }
            return null;
        } catch (ValueException e) {
            return new Hold(Hold.Reason.CURSOR_CHANGED, "The type of the incremental_key has changed" + cure);
        }
    }
}
