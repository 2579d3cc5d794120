package io.cairn.lineage.tree;

import io.cairn.lineage.Rename;
import io.cairn.lineage.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a statement does to data, tables or the session. */
public sealed interface Action {
    Action NOTHING = new Run(Query.EMPTY);

    record Run(Query query) implements Action {}

    record Drop(List<TableName> tables) implements Action {}

    /** Renames in order, or one swap. */
    record Move(List<Rename> renames) implements Action {}

    /** Changes a table's columns. */
    record Alter(TableName table) implements Action {}

    /** Changes the defaults. Null leaves a part as it is; an empty search path returns to the session's first. */
    record Use(@Nullable String database, @Nullable List<String> searchPath) implements Action {}
}
