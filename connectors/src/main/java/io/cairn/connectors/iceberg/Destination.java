package io.cairn.connectors.iceberg;

import io.cairn.connectors.load.LoadContext;
import io.cairn.connectors.load.Write;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.jspecify.annotations.Nullable;

/** What the parts of one load's write share. */
record Destination(
        Lakehouse lakehouse, Catalog catalog, TableIdentifier main, String pipeline, Write write, LoadContext context) {
    static CairnException changed(TableIdentifier table, String how) {
        return new CairnException(
                ErrorCode.TARGET_CHANGED,
                "The table " + table + " " + how + " while this load ran, so nothing was committed. Run it again.");
    }

    /** Throws if another load of this pipeline has committed since this one read its state. */
    void requireUnchangedState(@Nullable Table table) {
        if ((table == null ? 0 : LoadRecord.lastSequence(table, pipeline)) != write.previousSequence()) {
            throw changed(main, "was loaded by another run");
        }
    }
}
