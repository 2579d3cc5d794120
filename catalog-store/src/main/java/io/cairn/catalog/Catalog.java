package io.cairn.catalog;

import io.cairn.catalog.curation.Curations;
import io.cairn.catalog.curation.SensitiveColumns;
import io.cairn.catalog.glossary.Glossary;
import io.cairn.catalog.lineage.Edges;
import io.cairn.catalog.profiles.Profiles;
import io.cairn.catalog.read.AssetFinder;
import io.cairn.catalog.read.Columns;
import io.cairn.catalog.read.Containers;
import io.cairn.catalog.read.Datasets;
import io.cairn.catalog.read.SchemaHistory;
import io.cairn.catalog.read.Sources;
import io.cairn.catalog.read.StoreFeed;
import io.cairn.catalog.search.SearchIndex;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.usage.Usages;
import java.nio.file.Path;

/** An open catalog. Thread-safe; any number of processes may have the same one open. */
public final class Catalog implements AutoCloseable {
    private final Database database;
    private final SearchIndex search;

    private Catalog(Database database, Path indexFolder) {
        this.database = database;
        this.search = SearchIndex.open(indexFolder, new StoreFeed(database));
    }

    /** Takes over the database, and closes it when closed. */
    public static Catalog open(Database database, Path indexFolder) {
        return new Catalog(database, indexFolder);
    }

    public Database database() {
        return database;
    }

    public Sources sources() {
        return new Sources(database);
    }

    public Containers containers() {
        return new Containers(database);
    }

    public Datasets datasets() {
        return new Datasets(database);
    }

    public Columns columns() {
        return new Columns(database);
    }

    public AssetFinder assets() {
        return new AssetFinder(database);
    }

    public SchemaHistory schemaHistory() {
        return new SchemaHistory(database);
    }

    public Curations curations() {
        return new Curations(database);
    }

    public Glossary glossary() {
        return new Glossary(database);
    }

    public SensitiveColumns sensitiveColumns() {
        return new SensitiveColumns(database);
    }

    public Profiles profiles() {
        return new Profiles(database);
    }

    public Edges edges() {
        return new Edges(database);
    }

    public Usages usages() {
        return new Usages(database);
    }

    public SearchIndex search() {
        return search;
    }

    @Override
    public void close() {
        try (database) {
            search.close();
        }
    }
}
