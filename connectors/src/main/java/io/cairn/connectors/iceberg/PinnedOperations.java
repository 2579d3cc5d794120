package io.cairn.connectors.iceberg;

import org.apache.iceberg.BaseTable;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.exceptions.CleanableFailure;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;

/**
 * Shows a table as it was at one moment, and commits only on top of that. Left alone, Iceberg would retry a commit on
 * newer metadata, without a second look at the load's state or at the rows that a merge replaces.
 */
final class PinnedOperations implements TableOperations {
    /** Another writer committed first; nothing of ours did. */
    static final class Conflict extends RuntimeException implements CleanableFailure {
        private static final long serialVersionUID = 1;
    }

    private final TableOperations live;
    private TableMetadata pinned;

    private PinnedOperations(TableOperations live) {
        this.live = live;
        this.pinned = live.current();
    }

    static Table pin(Table table) {
        return new BaseTable(
                new PinnedOperations(((HasTableOperations) table).operations()), table.name(), report -> {});
    }

    @Override
    public TableMetadata current() {
        return pinned;
    }

    @Override
    public TableMetadata refresh() {
        return pinned;
    }

    @Override
    public void commit(TableMetadata base, TableMetadata next) {
        try {
            live.commit(base, next);
        } catch (CommitFailedException e) {
            throw new Conflict();
        }
        pinned = next;
    }

    @Override
    public TableOperations temp(TableMetadata uncommitted) {
        return live.temp(uncommitted);
    }

    @Override
    public FileIO io() {
        return live.io();
    }

    @Override
    public String metadataFileLocation(String name) {
        return live.metadataFileLocation(name);
    }

    @Override
    public LocationProvider locationProvider() {
        return live.locationProvider();
    }
}
